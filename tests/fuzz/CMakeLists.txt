# Each targets/NAME.c is the program `fuzz_NAME`: under libFuzzer in the fuzz preset, and under
# seeded_run.c in the others. `fuzzers` builds them all.
option(TYPESCOPE_LIBFUZZER "Link the fuzz targets with libFuzzer" OFF)

add_library(fuzz_support OBJECT EXCLUDE_FROM_ALL fuzz.c)
target_link_libraries(fuzz_support PUBLIC typescope_protocol)
target_link_options(fuzz_support INTERFACE LINKER:--wrap=file_read_regular)
if(TYPESCOPE_LIBFUZZER)
  target_link_options(fuzz_support INTERFACE -fsanitize=fuzzer)
else()
  target_sources(fuzz_support PRIVATE seeded_run.c)
endif()

add_custom_target(fuzzers)
add_dependencies(unit_tests fuzzers)
file(GLOB targets CONFIGURE_DEPENDS targets/*.c)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${source})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(fuzz_${name} fuzz_support)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
