#include "template.h"
/* expect: unbounded */
static int hook(const char *text) { return step(text); }
int nested(const char *text) { return step(text); }
