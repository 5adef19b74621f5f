/* Checks the syntax of JSON-like text, with a function for values, arrays and objects.
 *
 * small: 1
 * large: 20000
 */
#include "../kernel.h"

#include <string.h>

typedef struct Reader {
    const char *at;
    unsigned long values;
} Reader;

static bool read_value(Reader *reader);

static bool accept(Reader *reader, char wanted)
{
    if (*reader->at != wanted)
        return false;
    reader->at++;
    return true;
}

static bool read_word(Reader *reader)
{
    const char *start = reader->at;
    while (*reader->at >= 'a' && *reader->at <= 'z')
        reader->at++;
    return reader->at > start;
}

static bool read_array(Reader *reader)
{
    if (accept(reader, ']'))
        return true;
    do {
        if (!read_value(reader))
            return false;
    } while (accept(reader, ','));
    return accept(reader, ']');
}

static bool read_object(Reader *reader)
{
    do {
        if (!read_word(reader) || !accept(reader, ':') || !read_value(reader))
            return false;
    } while (accept(reader, ','));
    return accept(reader, '}');
}

static bool read_value(Reader *reader)
{
    reader->values++;
    if (accept(reader, '['))
        return read_array(reader);
    if (accept(reader, '{'))
        return read_object(reader);
    return read_word(reader);
}

void *prepare(int size)
{
    char *text = allocate(size + 1, 64), *end = stpcpy(text, "[");
    for (int i = 0; i < size; i++)
        end = stpcpy(end,
                     scramble(i) % 2 ? "{id:null,tags:[red,green,[]]}," : "{a:{b:[x,y]},ok:true},");
    stpcpy(end, "end]");
    return text;
}

unsigned long run(void *input, int size)
{
    Reader reader = {input, size};
    return read_value(&reader) ? reader.values : 0;
}
