cmake_minimum_required(VERSION 3.25)
project(typescope VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_definitions(_GNU_SOURCE TYPESCOPE_VERSION="${PROJECT_VERSION}")
# Cells are viewed through their common header, and JavaScript arithmetic must not be fused.
add_compile_options(-Wall -Wextra -Werror -Wno-unused-parameter -Wno-missing-field-initializers
                    -fno-strict-aliasing -ffp-contract=off -fno-math-errno)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)

# Each shared library costs start-up time, so all that have an archive are linked statically, but for
# OpenSSL (security updates) and GMP (its licence).
find_package(Threads REQUIRED)
add_link_options(-static-libstdc++ -static-libgcc LINKER:--as-needed)
include(cmake/embed.cmake)

add_subdirectory(runtime)
add_subdirectory(protocol)
add_subdirectory(server)
add_subdirectory(clients)
include(cmake/install.cmake)

enable_testing()
add_subdirectory(tests)
