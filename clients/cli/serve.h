// serve.h: the two commands that serve the page: on a running program, and on a saved profile.
#pragma once

int serve_main(int argc, char **argv);
int view_main(int argc, char **argv);
