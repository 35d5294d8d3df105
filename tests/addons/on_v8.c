// Stands for an addon that is built on V8's C++ interface: it calls v8::Isolate::GetCurrent as it is opened.
void *current_isolate(void) __asm__("_ZN2v87Isolate10GetCurrentEv");

__attribute__((constructor)) static void start(void)
{
    current_isolate();
}
