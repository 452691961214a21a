# The folders below the front ends, each with those that it may include.

set(layers)
fossick_add_layer(base USES fossick::dep::zlib fossick::dep::libdeflate fossick::dep::OpenSSL
                            fossick::dep::robin-map fossick::dep::simdjson fossick::dep::RE2 fossick::dep::xxHash)
target_compile_definitions(fossick_base PRIVATE $<$<BOOL:${FOSSICK_STATIC_PROGRAM}>:FOSSICK_STATIC_PROGRAM>)
if(FOSSICK_SIMDJSON_SOURCE)
  set(simdjson ${FOSSICK_SIMDJSON_SOURCE}/simdjson.cpp)
  target_sources(fossick_base PRIVATE ${simdjson})
  set_source_files_properties(${simdjson} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w)
  # Our JSON is short, so asking the processor which kernel to use would cost more than any saves.
  target_compile_definitions(fossick_base PRIVATE SIMDJSON_IMPLEMENTATION_ICELAKE=0
    SIMDJSON_IMPLEMENTATION_HASWELL=0 SIMDJSON_IMPLEMENTATION_WESTMERE=0)
endif()
fossick_add_layer(pack USES fossick_base)
fossick_add_layer(odb USES fossick_pack)
fossick_add_layer(diffcore USES fossick_odb)
fossick_add_layer(index USES fossick_diffcore)
fossick_add_layer(revwalk USES fossick_index)
fossick_add_layer(worktree USES fossick_diffcore)
fossick_add_layer(syntax USES fossick_diffcore)
fossick_add_layer(blame USES fossick_revwalk)
fossick_add_layer(pickaxe USES fossick_revwalk)

fossick_add_layer(api/screen USES fossick_diffcore)
target_include_directories(fossick_api_screen PUBLIC ${PROJECT_SOURCE_DIR}/include)
fossick_add_layer(api/scope USES fossick_api_screen fossick_revwalk)
fossick_add_layer(api/call USES fossick_api_scope fossick_worktree)
fossick_add_layer(api/text USES fossick_api_call)
fossick_add_layer(api/record USES fossick_api_call)
fossick_add_layer(api/session USES fossick_api_record fossick_api_text)
target_compile_definitions(fossick_api_session PUBLIC FOSSICK_VERSION="${PROJECT_VERSION}")
fossick_add_layer(api/tools/history USES fossick_api_session fossick_blame fossick_pickaxe fossick_syntax)
set(tools fossick_api_tools_history)

if(FOSSICK_EVIDENCE)
  fossick_add_layer(extract USES fossick_base fossick::dep::RapidJSON fossick::dep::tomlplusplus
    fossick::dep::libfyaml fossick::dep::Gumbo fossick::dep::Expat fossick::dep::minizip
    fossick::dep::cmark)
  fossick_add_layer(api/tools/sources USES fossick_api_tools_history fossick_extract)
  list(APPEND tools fossick_api_tools_sources)
endif()
if(FOSSICK_JOURNAL)
  fossick_add_layer(rank USES fossick_base fossick::dep::utf8proc)
  fossick_add_layer(api/tools/recall USES fossick_api_tools_history fossick_rank)
  list(APPEND tools fossick_api_tools_recall)
endif()

fossick_add_layer(api/open USES ${tools})
target_compile_definitions(fossick_api_open PUBLIC
  FOSSICK_EVIDENCE=$<BOOL:${FOSSICK_EVIDENCE}> FOSSICK_JOURNAL=$<BOOL:${FOSSICK_JOURNAL}>)
