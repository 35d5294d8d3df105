file(GLOB base_sources CONFIGURE_DEPENDS base/*.c base/*.cc)
add_library(typescope_base STATIC ${base_sources})
target_link_libraries(typescope_base PUBLIC libdouble-conversion.a libicuuc.a libicudata.a m)
