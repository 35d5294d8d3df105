file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.c)
if(cli_sources)
  add_library(typescope_cli STATIC ${cli_sources})
  # Of the runtime, only the parser is used.
  target_link_libraries(typescope_cli PUBLIC typescope_document typescope_transport typescope_runtime)
endif()

add_library(typescope_web STATIC)
embed_files(typescope_web web_files ${CMAKE_CURRENT_BINARY_DIR}/web)
