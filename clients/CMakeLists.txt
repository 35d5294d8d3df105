file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.c)
if(cli_sources)
  add_library(typescope_cli STATIC ${cli_sources})
  # Of the runtime, only the parser is used.
  target_link_libraries(typescope_cli PUBLIC typescope_document typescope_transport typescope_runtime)
endif()

file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS web/*)
set(web_folder ${CMAKE_CURRENT_BINARY_DIR}/web)
set(web_bundle index.html page.css page.js standalone.html)
list(TRANSFORM web_bundle PREPEND ${web_folder}/)
add_custom_command(
  OUTPUT ${web_bundle}
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/web/build.mjs ${web_folder}
  DEPENDS ${web_sources} ${PROJECT_SOURCE_DIR}/package-lock.json
  COMMENT "Bundling the page"
  VERBATIM)
add_library(typescope_web STATIC)
embed_files(typescope_web web_files ${web_folder} ${web_bundle})
