#pragma once

#include "frontends/cli/print/ref_fields.hpp"
#include "frontends/cli/print/styled_text.hpp"

namespace fossick {

// A ref by a format of `git for-each-ref`: fields, with %(if), %(align) and %(color).
Answer<StyledText> format_ref(RefFields& fields, const Ref& ref, std::string_view format);

}  // namespace fossick
