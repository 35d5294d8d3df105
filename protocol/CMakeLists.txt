# Of the runtime, the document uses only the type table, which needs no Vm.
file(GLOB_RECURSE document_sources CONFIGURE_DEPENDS profile/*.c)
file(GLOB json_sources CONFIGURE_DEPENDS json/*.c)
add_library(typescope_document STATIC ${document_sources} ${json_sources})
target_link_libraries(typescope_document PUBLIC typescope_runtime cjson crypto)

file(GLOB_RECURSE protocol_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM protocol_sources ${document_sources} ${json_sources})
add_library(typescope_protocol STATIC ${protocol_sources})
target_link_libraries(typescope_protocol PUBLIC typescope_document typescope_runtime)

file(GLOB schema_files CONFIGURE_DEPENDS schema/*.json)
embed_files(typescope_protocol schema_files ${CMAKE_CURRENT_SOURCE_DIR}/schema ${schema_files})
