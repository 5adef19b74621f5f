/* Runs the scripts that the arguments name, with a print function. */
#include <stdio.h>
#include <stdlib.h>

#include "duktape.h"

static duk_ret_t print(duk_context *context)
{
    puts(duk_safe_to_string(context, 0));
    return 0;
}

int main(int argc, char **argv)
{
    static char script[1 << 16];
    duk_context *context = duk_create_heap_default();
    int status = 0;

    duk_push_c_function(context, print, 1);
    duk_put_global_string(context, "print");
    for (int i = 1; i < argc && status == 0; i++) {
        FILE *file = fopen(argv[i], "rb");
        if (file == NULL)
            return 1;
        size_t size = fread(script, 1, sizeof script, file);
        fclose(file);
        status = duk_peval_lstring(context, script, size);
        if (status != 0)
            fprintf(stderr, "%s: %s\n", argv[i], duk_safe_to_string(context, -1));
        duk_pop(context);
    }
    duk_destroy_heap(context);
    return status;
}
