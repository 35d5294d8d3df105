# Only these files see libwebsockets.
file(GLOB transport_sources CONFIGURE_DEPENDS transport/*.c)
add_library(typescope_transport STATIC ${transport_sources})
target_link_libraries(typescope_transport PUBLIC typescope_base libwebsockets.a libcap.a libz.a ssl crypto
                                                 Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB server_sources CONFIGURE_DEPENDS *.c)
add_library(typescope_server STATIC ${server_sources})
target_link_libraries(typescope_server PUBLIC typescope_protocol typescope_transport typescope_web)
