#include "record/column_codec.h"

enum { PART_HEAD, PART_DEATHS, PART_DIFFERENCES, MOST_COLUMNS = 32 };

// A view of a buffer: its head, and then an array of `count` words for each bit of `present`. An encoder's has one
// more, of ids.
typedef struct Columns {
    uint32_t present, count; // bit 0 is the first optional column
    uint32_t *words;
} Columns;

static Columns view(const SlBuffer *buffer)
{
    uint32_t *head = (uint32_t *)buffer->data;
    return buffer->size > 0 ? (Columns){head[0], head[1], head + 2} : (Columns){0};
}

static bool create(SlBuffer *buffer, uint32_t present, uint32_t count, bool with_ids, Columns *columns)
{
    const size_t arrays = (size_t)__builtin_popcount(present) + with_ids;
    uint32_t *head = sl_buffer_resize(buffer, (2 + arrays * count) * sizeof *head);
    if (!head) { return false; }
    head[0] = present;
    head[1] = count;
    *columns = view(buffer);
    return true;
}

// NULL where it is not present.
static uint32_t *values_of(Columns columns, int bit)
{
    const size_t before = (size_t)__builtin_popcount(columns.present & ((1U << bit) - 1));
    return columns.present >> bit & 1 ? columns.words + before * columns.count : NULL;
}

static uint32_t *ids_of(Columns columns)
{
    return columns.words + (size_t)__builtin_popcount(columns.present) * columns.count;
}
static int part_of(int bit) { return SL_MIN(PART_DIFFERENCES + bit, SL_MAX_PARTS - 1); }

// Gives `now` the values of the old particles that are not in the gap list of deaths, and then zeros.
static bool carry_over(Columns old, Columns now, SlReader deaths)
{
    for (size_t from = 0, to = 0;;) {
        const bool is_last = deaths.left == 0;
        const size_t run = is_last ? old.count - from : sl_take_varint(&deaths, old.count);
        if (deaths.failed || from + run + !is_last > old.count || to + run > now.count) { return false; }
        for (uint32_t left = now.present; left; left &= left - 1) {
            const uint32_t *before = values_of(old, __builtin_ctz(left));
            uint32_t *values = values_of(now, __builtin_ctz(left)) + to;
            if (before) { memcpy(values, before + from, run * sizeof *values); }
            const size_t kept = before ? run : 0, end = is_last ? now.count - to : run;
            memset(values + kept, 0, (end - kept) * sizeof *values);
        }
        if (is_last) { return true; }
        from += run + 1;
        to += run;
    }
}

// Newborns have the highest ids. Where one has not, as after an undo, all that follow it count as new too.
static void list_deaths(Columns old, const SlParticles *particles, SlBuffer *deaths)
{
    const uint32_t *old_ids = old.count > 0 ? ids_of(old) : NULL;
    for (uint32_t i = 0, survivors = 0, run = 0; i < old.count; i++) {
        if (survivors < (uint32_t)particles->count && old_ids[i] == particles->id[survivors]) {
            survivors++;
            run++;
        } else {
            sl_put_varint(deaths, run);
            run = 0;
        }
    }
}

// A plane for each byte, since the upper ones are nearly all alike.
static void add_differences(SlBuffer *part, const uint32_t *restrict old, const uint32_t *restrict now, size_t count)
{
    uint8_t *restrict planes = sl_buffer_extend(part, count * sizeof *now);
    for (size_t byte = 0; planes && byte < sizeof *now; byte++) {
        for (size_t i = 0; i < count; i++) { planes[byte * count + i] = (uint8_t)((now[i] - old[i]) >> 8 * byte); }
    }
}

static bool take_differences(SlReader *part, uint32_t *restrict values, size_t count)
{
    const uint8_t *restrict planes = sl_reader_take(part, count * sizeof *values);
    for (size_t byte = 0; planes && byte < sizeof *values; byte++) {
        for (size_t i = 0; i < count; i++) { values[i] += (uint32_t)planes[byte * count + i] << 8 * byte; }
    }
    return !part->failed;
}

SlEncoding sl_columns_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload)
{
    const SlParticles *particles = &frame->particles;
    const size_t count = (size_t)particles->count, size = count * sizeof(uint32_t);
    const Columns old = key ? (Columns){0} : view(&encoder->state);
    SlBuffer *deaths = &payload->parts[PART_DEATHS];
    list_deaths(old, particles, deaths);
    Columns now;
    if (deaths->failed ||
        !create(&encoder->next, particles->optional >> SL_FIRST_OPTIONAL_COLUMN, (uint32_t)count, true, &now)) {
        return SL_ENCODED_NO_MEMORY;
    }
    carry_over(old, now, (SlReader){deaths->data, deaths->size, false});
    memcpy(ids_of(now), particles->id, size);
    uint32_t changed = 0;
    for (uint32_t left = now.present; left; left &= left - 1) {
        const int bit = __builtin_ctz(left);
        const uint32_t *values = particles->columns[SL_FIRST_OPTIONAL_COLUMN + bit];
        if (!key && memcmp(values_of(now, bit), values, size) == 0) { continue; }
        add_differences(&payload->parts[part_of(bit)], values_of(now, bit), values, count);
        memcpy(values_of(now, bit), values, size);
        changed |= 1U << bit;
    }
    sl_put_varint(&payload->parts[PART_HEAD], count);
    sl_put_varint(&payload->parts[PART_HEAD], now.present);
    sl_put_varint(&payload->parts[PART_HEAD], changed);
    sl_buffer_swap(&encoder->state, &encoder->next);
    for (int i = 0; i < SL_MAX_PARTS; i++) {
        if (payload->parts[i].failed) { return SL_ENCODED_NO_MEMORY; }
    }
    const bool is_same = !changed && deaths->size == 0 && now.count == old.count && now.present == old.present;
    return key ? SL_ENCODED_KEY : is_same ? SL_ENCODED_NOTHING : SL_ENCODED_CHANGE;
}

bool sl_columns_decode(SlBuffer *state, SlWorkspace *work, SlParts *parts)
{
    SlReader *head = &parts->parts[PART_HEAD], *deaths = &parts->parts[PART_DEATHS];
    const uint32_t count = (uint32_t)sl_take_varint(head, SL_MAX_PARTICLES);
    const uint32_t present = (uint32_t)sl_take_varint(head, UINT32_MAX),
                   changed = (uint32_t)sl_take_varint(head, UINT32_MAX);
    Columns now;
    if (head->failed || (changed & ~present) || !create(&work->spare, present, count, false, &now) ||
        !carry_over(view(state), now, *deaths)) {
        return false;
    }
    sl_reader_take(deaths, deaths->left);
    for (int bit = 0; bit < MOST_COLUMNS; bit++) {
        if (changed >> bit & 1 && !take_differences(&parts->parts[part_of(bit)], values_of(now, bit), count)) {
            return false;
        }
    }
    sl_buffer_swap(state, &work->spare);
    return sl_parts_used_up(parts);
}

bool sl_columns_show(const SlBuffer *state, SlFrame *frame, SlError *err)
{
    const Columns stored = view(state);
    const size_t count = (size_t)frame->particles.count;
    if (stored.present && stored.count != count) {
        return sl_fail(err, "the creatures' columns belong to other particles");
    }
    for (int column = SL_FIRST_OPTIONAL_COLUMN; column < SL_COLUMN_COUNT; column++) {
        const uint32_t *from = values_of(stored, column - SL_FIRST_OPTIONAL_COLUMN);
        uint32_t *to = frame->particles.columns[column], most = 0;
        for (size_t i = 0; to && i < count; i++) {
            to[i] = from ? from[i] : 0;
            most = SL_MAX(most, to[i]);
        }
        if (most > sl_columns[column].most) {
            return sl_fail(err, "a creature's `%s` is impossible", sl_columns[column].name);
        }
    }
    return true;
}
