# Only these files see libwebsockets.
file(GLOB transport_sources CONFIGURE_DEPENDS transport/*.c)
add_library(typescope_transport STATIC ${transport_sources})
target_link_libraries(typescope_transport PUBLIC typescope_base libwebsockets.a libcap.a libz.a ssl crypto
                                                 Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB server_sources CONFIGURE_DEPENDS *.c)
add_executable(typescope ${server_sources})
target_link_libraries(typescope typescope_protocol typescope_transport typescope_cli typescope_web)
