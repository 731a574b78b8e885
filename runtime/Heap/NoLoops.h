/* A program in which Tornado took no loop has no runtime, but must still answer a request for a
 * profile or a device. This archive is the only part of Tornado that it holds. */
#ifndef TORNADO_RUNTIME_HEAP_NOLOOPS_H
#define TORNADO_RUNTIME_HEAP_NOLOOPS_H

/* For a constructor. It does nothing in a library, or beside the runtime. */
__attribute__((visibility("hidden"))) void tornadoStandInForRuntime(void);

#endif
