/* Writes a recorded program's values as text, from the table of its types. Pointers become labels
 * that are the same from run to run, and are followed one step, if that memory can be read. */
#ifndef URX_VALUES_H
#define URX_VALUES_H

#include "urx_probes.h"
#include "urx_record.h"

#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* The pattern is no part of any UTF-8 text. */
enum { UNSET_BYTE = 0xF5, MAX_ITEMS = 16, MAX_CHARACTERS = 48, MAX_NESTING = 3 };
enum { LABEL_SLOTS = 1 << 19 };

typedef struct Variable {
    const char *name;
    const unsigned char *address;
    int type;
    enum urx_role role;
    bool may_be_unset;
    uint64_t depth; /* of the frame that holds it, or 0 */
} Variable;

typedef struct Text {
    char bytes[URX_TEXT_SIZE];
    size_t length;
} Text;

typedef struct Viewer {
    sigjmp_buf on_fault;
    volatile sig_atomic_t is_peeking;
    const Variable *(*variable_at)(const unsigned char *address);
    const void *labelled[LABEL_SLOTS];
    unsigned labels[LABEL_SLOTS], label_count;
} Viewer;

typedef struct View {
    Viewer *viewer;
    Text *out;
    int nesting;
    bool is_brief, is_behind_pointer, may_be_unset;
} View;

static void put(Text *self, const char *text)
{
    size_t length = strlen(text);
    if (self->length + length < sizeof self->bytes) {
        memcpy(self->bytes + self->length, text, length + 1);
        self->length += length;
    }
}

#define PUT_FORMATTED(out, ...)                                                                    \
    do {                                                                                           \
        char formatted[64];                                                                        \
        snprintf(formatted, sizeof formatted, __VA_ARGS__);                                        \
        put(out, formatted);                                                                       \
    } while (0)

static bool is_readable(Viewer *self, const volatile unsigned char *address, size_t size)
{
    if (sigsetjmp(self->on_fault, 0))
        return false;
    self->is_peeking = 1;
    (void)address[0];
    (void)address[size - 1];
    self->is_peeking = 0;
    return true;
}

static void put_label(View view, const void *address)
{
    Viewer *self = view.viewer;
    size_t slot = (size_t)((uint64_t)(uintptr_t)address * 0x9E3779B97F4A7C15u >> 40) % LABEL_SLOTS;
    while (self->labelled[slot] && self->labelled[slot] != address)
        slot = (slot + 1) % LABEL_SLOTS;
    if (!self->labelled[slot] && self->label_count < LABEL_SLOTS / 2) {
        self->labelled[slot] = address;
        self->labels[slot] = ++self->label_count;
    }
    /* Letters, as of a spreadsheet's columns, so that no label is taken for a key. */
    char letters[8] = "", *first = letters + sizeof letters - 1;
    for (unsigned rest = self->labels[slot]; rest; rest = (rest - 1) / 26)
        *--first = (char)('A' + (rest - 1) % 26);
    PUT_FORMATTED(view.out, "#%s", *first ? first : "…");
}

static void put_character(Text *out, unsigned char character, int quote)
{
    static const char special[] = "\n\t\r\\", letters[] = "ntr\\";
    const char *found = character ? strchr(special, character) : NULL;
    if (found || character == quote)
        PUT_FORMATTED(out, "\\%c", found ? letters[found - special] : quote);
    else if (character < ' ' || character == 127 || (character > 127 && quote == '\''))
        PUT_FORMATTED(out, quote == '\'' ? "\\%o" : "\\%03o", character);
    else
        put(out, (char[]){(char)character, 0});
}

static void put_string(View view, const unsigned char *text, size_t size)
{
    size_t most = view.is_brief ? MAX_CHARACTERS / 4 : MAX_CHARACTERS, shown = 0;
    put(view.out, "\"");
    for (size_t i = 0; i < size && is_readable(view.viewer, text + i, 1) && text[i]; i++) {
        bool begins_character = (text[i] & 0xC0) != 0x80;
        shown += begins_character;
        if (shown > most || i > 4 * most || (view.may_be_unset && text[i] == UNSET_BYTE)) {
            put(view.out, "…");
            break;
        }
        put_character(view.out, text[i], '"');
    }
    put(view.out, "\"");
}

static void put_integer(Text *out, const struct urx_type *type, uint64_t bits, unsigned width)
{
    uint64_t sign = (uint64_t)1 << (width - 1);
    bits &= sign | (sign - 1);
    long long value = (long long)(type->kind == URX_SIGNED ? (bits ^ sign) - sign : bits);
    for (int i = 0; i < type->member_count; i++) {
        if (urx_members[type->first_member + i].value == value) {
            put(out, urx_members[type->first_member + i].name);
            return;
        }
    }
    if (type->kind == URX_CHARACTER) {
        put(out, "'");
        put_character(out, (unsigned char)bits, '\'');
        put(out, "'");
    } else if (type->kind == URX_BOOL) {
        put(out, bits ? "true" : "false");
    } else {
        PUT_FORMATTED(out, type->kind == URX_SIGNED ? "%lld" : "%llu", value);
    }
}

/* Counts bits from the low end of the first byte, as little-endian machines do. */
static uint64_t read_bits(const unsigned char *address, uint64_t offset, unsigned width)
{
    uint64_t bits = 0;
    for (unsigned i = 0; i < width; i++)
        bits |= (uint64_t)(address[(offset + i) / 8] >> (offset + i) % 8 & 1) << i;
    return bits;
}

static void put_floating(Text *out, const unsigned char *address, size_t size)
{
    union {
        float single;
        double twice;
        long double extended;
    } value;
    memcpy(&value, address, size < sizeof value ? size : sizeof value);
    if (size == sizeof(float))
        PUT_FORMATTED(out, "%.7g", value.single);
    else
        PUT_FORMATTED(out, "%.15Lg", size == sizeof(double) ? value.twice : value.extended);
}

static void put_value(View view, int type, const unsigned char *address);

static void put_items(View view, int type, const unsigned char *address, size_t size)
{
    size_t step = urx_types[type].size, count = step ? size / step : 0;
    if (urx_types[type].kind == URX_CHARACTER) {
        put_string(view, address, size);
        return;
    }
    size_t most =
        view.is_brief || ++view.nesting > MAX_NESTING ? 0 : MAX_ITEMS >> (view.nesting - 1);
    put(view.out, "[");
    for (size_t i = 0; i < count && i <= most; i++) {
        put(view.out, i ? ", " : "");
        if (i < most)
            put_value(view, type, address + i * step);
        else
            put(view.out, "…");
    }
    put(view.out, "]");
}

/* The first field that is a number, a character or a string is most often the record's key. */
static int key_field(const struct urx_type *record)
{
    for (int i = 0; i < record->member_count; i++) {
        const struct urx_type *type = &urx_types[urx_members[record->first_member + i].type];
        if (type->kind < URX_POINTER ? type->kind != URX_OPAQUE
                                     : urx_types[type->target].kind == URX_CHARACTER)
            return i;
    }
    return 0;
}

static void put_record(View view, const struct urx_type *type, const unsigned char *address)
{
    int most = ++view.nesting > MAX_NESTING ? 0 : view.is_brief ? 1 : MAX_ITEMS;
    int first = view.is_brief ? key_field(type) : 0;
    put(view.out, "{");
    for (int i = 0; i < type->member_count && i < most; i++) {
        const struct urx_member *field = &urx_members[type->first_member + first + i];
        put(view.out, i ? ", " : "");
        put(view.out, field->name);
        put(view.out, field->name[0] ? ": " : "");
        unsigned width = (unsigned)field->bit_width;
        if (width && width <= 64)
            put_integer(view.out, &urx_types[field->type],
                        read_bits(address, (uint64_t)field->value, width), width);
        else
            put_value(view, field->type, address + field->value / 8);
    }
    put(view.out, type->member_count > most ? "…}" : "}");
}

/* Such as `items`, `items+2` or `&here@3`. Returns the bytes from `target` to the array's end, or
 * 0 if the variable is no array of `type`. */
static size_t put_place(View view, const Variable *variable, int type, const unsigned char *target)
{
    const struct urx_type *whole = &urx_types[variable->type];
    size_t offset = (size_t)(target - variable->address), step = urx_types[type].size;
    bool is_array = whole->kind == URX_ARRAY && step && urx_types[whole->target].size == step;
    put(view.out, is_array ? "" : "&");
    put(view.out, variable->name);
    if (variable->depth)
        PUT_FORMATTED(view.out, "@%llu", (unsigned long long)variable->depth);
    if (offset)
        PUT_FORMATTED(view.out, is_array ? "+%zu" : "+%zu bytes", offset / (is_array ? step : 1));
    return is_array ? whole->size - offset : 0;
}

static void put_pointer(View view, int type, const unsigned char *target)
{
    const struct urx_type *pointee = &urx_types[type];
    if (!target) {
        put(view.out, "NULL");
        return;
    }
    const Variable *variable = view.viewer->variable_at(target);
    const Variable *ended = variable ? NULL : view.viewer->variable_at(target - 1);
    if (ended && urx_types[ended->type].kind == URX_ARRAY &&
        urx_types[urx_types[ended->type].target].size == pointee->size) {
        put_place(view, ended, type, target);
        return;
    }
    view.may_be_unset = variable && variable->may_be_unset;
    bool can_follow = pointee->size && is_readable(view.viewer, target, pointee->size);
    if (can_follow && pointee->kind == URX_CHARACTER) {
        put_string(view, target,
                   variable ? urx_types[variable->type].size - (size_t)(target - variable->address)
                            : SIZE_MAX);
        return;
    }
    if (view.is_brief && !view.is_behind_pointer && can_follow && !variable &&
        pointee->kind == URX_RECORD) {
        put(view.out, "→");
        put_value(view, type, target);
        return;
    }
    size_t rest = 0;
    if (variable)
        rest = put_place(view, variable, type, target);
    else
        put_label(view, target);
    if (view.is_brief || view.is_behind_pointer || !pointee->size)
        return;
    view.is_behind_pointer = true;
    put(view.out, can_follow ? " → " : " → unreadable");
    if (can_follow && rest)
        put_items(view, type, target, rest);
    else if (can_follow)
        put_value(view, type, target);
}

static bool is_unset(const unsigned char *address, size_t size)
{
    size_t i = 0;
    while (i < size && address[i] == UNSET_BYTE)
        i++;
    return size && i == size;
}

/* unrecurse: allow: values nest at most MAX_NESTING deep, and one pointer is followed */
static void put_value(View view, int type_index, const unsigned char *address)
{
    const struct urx_type *type = &urx_types[type_index];
    view.is_behind_pointer |= view.nesting > 0;
    if ((view.may_be_unset || type->kind == URX_POINTER) && is_unset(address, type->size)) {
        put(view.out, "?");
    } else if (type->kind == URX_OPAQUE) {
        put(view.out, "…");
    } else if (type->kind == URX_FLOATING) {
        put_floating(view.out, address, type->size);
    } else if (type->kind == URX_POINTER) {
        const unsigned char *target;
        memcpy((void *)&target, address, sizeof target);
        put_pointer(view, type->target, target);
    } else if (type->kind == URX_ARRAY) {
        put_items(view, type->target, address, type->size);
    } else if (type->kind == URX_RECORD) {
        put_record(view, type, address);
    } else {
        unsigned width = (unsigned)type->size * 8;
        put_integer(view.out, type, read_bits(address, 0, width), width);
    }
}

#endif
