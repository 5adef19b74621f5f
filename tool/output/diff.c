/* Patience diff: lines that occur once on each side anchor the match, so that functions pair up
 * with themselves and not with stray braces. A stretch with no such line gets a longest common
 * subsequence, if it is small enough for a table. */
#include "tool/output/diff.h"

#include <stdint.h>
#include <string.h>

enum { CONTEXT_LINES = 3, MAX_TABLE_CELLS = 4 * 1000 * 1000 };

typedef struct Side {
    GArray *lines; /* Bytes, each with its line ending */
    guint *ids;    /* equal for equal lines */
    bool *is_kept;
} Side;

typedef struct Range {
    guint begin, end;
} Range;

typedef struct Region {
    Range old, new;
} Region;

typedef struct Pair {
    guint old, new;
} Pair;

/* How often a line occurs in the region at hand. */
typedef struct Tally {
    guint in_old, in_new, new_position;
} Tally;

typedef struct Differ {
    Side old, new;
    Tally *tallies;  /* by id */
    GArray *pending; /* Region */
} Differ;

bool bytes_equal(Bytes first, Bytes second)
{
    return first.length == second.length && memcmp(first.data, second.data, first.length) == 0;
}

static Side split_lines(Arena *arena, Bytes text, GHashTable *ids)
{
    Side side = {.lines = arena_array(arena, sizeof(Bytes))};
    for (const char *begin = text.data, *end = begin + text.length; begin < end;) {
        const char *newline = memchr(begin, '\n', (size_t)(end - begin));
        Bytes line = {begin, (size_t)((newline ? newline + 1 : end) - begin)};
        g_array_append_val(side.lines, line);
        begin += line.length;
    }
    side.ids = ARENA_NEW(arena, guint, side.lines->len);
    side.is_kept = ARENA_NEW(arena, bool, side.lines->len);
    for (guint i = 0; i < side.lines->len; i++) {
        Bytes line = g_array_index(side.lines, Bytes, i);
        g_autoptr(GBytes) key = g_bytes_new_static(line.data, line.length);
        if (!g_hash_table_contains(ids, key))
            g_hash_table_insert(ids, g_bytes_ref(key), GUINT_TO_POINTER(g_hash_table_size(ids)));
        side.ids[i] = GPOINTER_TO_UINT(g_hash_table_lookup(ids, key));
    }
    return side;
}

static bool keep_if_equal(Differ *self, guint old, guint new)
{
    if (self->old.ids[old] != self->new.ids[new])
        return false;
    self->old.is_kept[old] = self->new.is_kept[new] = true;
    return true;
}

static bool has_both_sides(Region region)
{
    return region.old.begin < region.old.end && region.new.begin < region.new.end;
}

static Region without_common_ends(Differ *self, Region region)
{
    while (has_both_sides(region) && keep_if_equal(self, region.old.begin, region.new.begin)) {
        region.old.begin++;
        region.new.begin++;
    }
    while (has_both_sides(region) && keep_if_equal(self, region.old.end - 1, region.new.end - 1)) {
        region.old.end--;
        region.new.end--;
    }
    return region;
}

static GArray *unique_pairs(Differ *self, Region region)
{
    for (guint i = region.old.begin; i < region.old.end; i++)
        self->tallies[self->old.ids[i]] = (Tally){0};
    for (guint i = region.old.begin; i < region.old.end; i++)
        self->tallies[self->old.ids[i]].in_old++;
    for (guint i = region.new.begin; i < region.new.end; i++) {
        self->tallies[self->new.ids[i]].in_new++;
        self->tallies[self->new.ids[i]].new_position = i;
    }
    GArray *pairs = g_array_new(false, false, sizeof(Pair));
    for (guint i = region.old.begin; i < region.old.end; i++) {
        Tally tally = self->tallies[self->old.ids[i]];
        Pair pair = {i, tally.new_position};
        if (tally.in_old == 1 && tally.in_new == 1)
            g_array_append_val(pairs, pair);
    }
    return pairs;
}

/* Keeps the longest run of pairs that rises on both sides, and queues what lies between them. */
static void anchor(Differ *self, Region region, const Pair *pairs, guint count)
{
    g_autofree guint *pile_tops = g_new(guint, count);
    g_autofree guint *previous = g_new(guint, count);
    guint piles = 0;
    for (guint i = 0; i < count; i++) {
        guint low = 0, high = piles;
        while (low < high) {
            guint middle = low + (high - low) / 2;
            if (pairs[pile_tops[middle]].new < pairs[i].new)
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low ? pile_tops[low - 1] : 0;
        pile_tops[low] = i;
        piles = MAX(piles, low + 1);
    }
    for (guint i = pile_tops[piles - 1]; piles-- > 0; i = previous[i]) {
        keep_if_equal(self, pairs[i].old, pairs[i].new);
        Region after = {{pairs[i].old + 1, region.old.end}, {pairs[i].new + 1, region.new.end}};
        g_array_append_val(self->pending, after);
        region.old.end = pairs[i].old;
        region.new.end = pairs[i].new;
    }
    g_array_append_val(self->pending, region);
}

static void match_by_table(Differ *self, Region region)
{
    size_t rows = region.old.end - region.old.begin, columns = region.new.end - region.new.begin;
    size_t width = columns + 1;
    if (rows * columns > MAX_TABLE_CELLS)
        return;
    const guint *old = self->old.ids + region.old.begin, *new = self->new.ids + region.new.begin;
    g_autofree uint16_t *longest = g_new0(uint16_t, (rows + 1) * width);
    for (size_t i = rows; i-- > 0;) {
        for (size_t j = columns; j-- > 0;) {
            uint16_t *cell = &longest[i * width + j];
            *cell = old[i] == new[j] ? cell[width + 1] + 1 : MAX(cell[width], cell[1]);
        }
    }
    for (guint i = 0, j = 0; i < rows && j < columns;) {
        const uint16_t *cell = &longest[i * width + j];
        bool is_equal = keep_if_equal(self, region.old.begin + i, region.new.begin + j);
        bool skips_old = cell[width] >= cell[1];
        i += is_equal || skips_old;
        j += is_equal || !skips_old;
    }
}

static void match(Differ *self)
{
    Region whole = {{0, self->old.lines->len}, {0, self->new.lines->len}};
    g_array_append_val(self->pending, whole);
    for (guint i = 0; i < self->pending->len; i++) {
        Region region = without_common_ends(self, g_array_index(self->pending, Region, i));
        if (!has_both_sides(region))
            continue;
        g_autoptr(GArray) pairs = unique_pairs(self, region);
        if (pairs->len > 0)
            anchor(self, region, &g_array_index(pairs, Pair, 0), pairs->len);
        else
            match_by_table(self, region);
    }
}

static guint end_of_change(const Side *side, guint line)
{
    while (line < side->lines->len && !side->is_kept[line])
        line++;
    return line;
}

static GArray *list_changes(const Differ *self, Arena *arena)
{
    GArray *changes = arena_array(arena, sizeof(Region));
    for (guint old = 0, new = 0; old <= self->old.lines->len;) {
        Region change = {{old, end_of_change(&self->old, old)},
                         {new, end_of_change(&self->new, new)}};
        if (change.old.end > old || change.new.end > new)
            g_array_append_val(changes, change);
        old = change.old.end + 1;
        new = change.new.end + 1;
    }
    return changes;
}

static void append_lines(GString *out, char sign, const Side *side, Range range)
{
    for (guint i = range.begin; i < range.end; i++) {
        Bytes line = g_array_index(side->lines, Bytes, i);
        g_string_append_c(out, sign);
        g_string_append_len(out, line.data, (gssize)line.length);
        if (line.data[line.length - 1] != '\n')
            g_string_append(out, "\n\\ No newline at end of file\n");
    }
}

static void append_range(GString *out, char sign, Range range)
{
    guint count = range.end - range.begin;
    g_string_append_printf(out, " %c%u,%u", sign, range.begin + (count > 0), count);
}

static void append_hunk(GString *out, const Differ *self, const Region *first, const Region *last)
{
    guint lead = MIN(first->old.begin, CONTEXT_LINES);
    guint trail = MIN(self->old.lines->len - last->old.end, CONTEXT_LINES);
    Range old = {first->old.begin - lead, last->old.end + trail};
    g_string_append(out, "@@");
    append_range(out, '-', old);
    append_range(out, '+', (Range){first->new.begin - lead, last->new.end + trail});
    g_string_append(out, " @@\n");
    for (const Region *change = first; change <= last; change++) {
        append_lines(out, ' ', &self->old, (Range){old.begin, change->old.begin});
        append_lines(out, '-', &self->old, change->old);
        append_lines(out, '+', &self->new, change->new);
        old.begin = change->old.end;
    }
    append_lines(out, ' ', &self->old, old);
}

/* As git writes names: a tab ends one with spaces, and odd bytes are quoted as in C. */
static void append_name(GString *out, const char *prefix, const char *side, const char *path)
{
    g_autofree char *escaped = g_strescape(path, NULL);
    if (strcmp(escaped, path) == 0)
        g_string_append_printf(out, "%s %s/%s%s\n", prefix, side, path,
                               strchr(path, ' ') ? "\t" : "");
    else
        g_string_append_printf(out, "%s \"%s/%s\"\n", prefix, side, escaped);
}

void diff_append(GString *out, const char *path, Bytes before, Bytes after)
{
    if (bytes_equal(before, after))
        return;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) ids =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Differ self = {.pending = arena_array(arena, sizeof(Region))};
    self.old = split_lines(arena, before, ids);
    self.new = split_lines(arena, after, ids);
    self.tallies = ARENA_NEW(arena, Tally, g_hash_table_size(ids));
    match(&self);

    append_name(out, "---", "a", path);
    append_name(out, "+++", "b", path);
    GArray *changes = list_changes(&self, arena);
    const Region *first = &g_array_index(changes, Region, 0), *end = first + changes->len;
    while (first < end) {
        const Region *last = first;
        while (last + 1 < end && last[1].old.begin - last->old.end <= 2 * CONTEXT_LINES)
            last++;
        append_hunk(out, &self, first, last);
        first = last + 1;
    }
}
