/* The jump table of run(). */
#define NEXT() goto *steps[step++]

static const void *const steps[] = {&&descend, &&add, &&finish};
