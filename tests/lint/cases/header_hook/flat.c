#include "template.h"
/* expect: none */
static int hook(const char *text) { return *text; }
int flat(const char *text) { return step(text); }
