/* Each file that includes this defines its own hook. */
static int hook(const char *text);
static inline int step(const char *text) { return *text ? hook(text + 1) : 0; }
