#include "record/tracks.h"
#include <string.h>

enum { TRACK_WORDS = 7 };

typedef struct Layout {
    int32_t count, extent[2], unused;
} Layout;

SlTracks sl_tracks_view(const SlBuffer *buffer)
{
    if (buffer->size == 0) { return (SlTracks){0}; }
    const Layout *layout = (const Layout *)buffer->data;
    const size_t count = (size_t)layout->count;
    int32_t *words = (int32_t *)(buffer->data + sizeof *layout);
    return (SlTracks){.count = layout->count,
                      .extent = {layout->extent[0], layout->extent[1]},
                      .id = (uint32_t *)words,
                      .position = {words + count, words + 2 * count},
                      .move = {words + 3 * count, words + 4 * count},
                      .earlier_move = {words + 5 * count, words + 6 * count},
                      .species = (uint8_t *)(words + TRACK_WORDS * count)};
}

bool sl_tracks_create(SlBuffer *buffer, const int32_t extent[2], int count, SlTracks *tracks)
{
    const size_t size = sizeof(Layout) + (size_t)count * (TRACK_WORDS * sizeof(int32_t) + 1);
    Layout *layout = sl_buffer_resize(buffer, size);
    if (!layout) { return false; }
    *layout = (Layout){.count = count, .extent = {extent[0], extent[1]}};
    *tracks = sl_tracks_view(buffer);
    return true;
}

// Reads a rising list that is stored as the gaps between its numbers. Gives INT64_MAX past its end.
static int64_t take_after(SlReader *list, int64_t previous)
{
    if (list->left == 0 || list->failed) { return INT64_MAX; }
    return previous + 1 + (int64_t)sl_take_varint(list, UINT32_MAX);
}

static void copy_run(const SlTracks *to, int start, const SlTracks *from, int first, int count)
{
    if (count == 0) { return; }
    const size_t size = (size_t)count * sizeof(int32_t);
    memcpy(to->id + start, from->id + first, size);
    for (int axis = 0; axis < 2; axis++) {
        memcpy(to->position[axis] + start, from->position[axis] + first, size);
        memcpy(to->move[axis] + start, from->move[axis] + first, size);
        memcpy(to->earlier_move[axis] + start, from->earlier_move[axis] + first, size);
    }
    memcpy(to->species + start, from->species + first, (size_t)count);
}

typedef struct Newborns {
    size_t count, taken;
    const uint8_t *species, *positions;
} Newborns;

static bool place_newborn(const SlTracks *tracks, int index, int64_t id, Newborns *born)
{
    if (born->taken == born->count || index == tracks->count || id > UINT32_MAX) { return false; }
    const size_t rank = born->taken++;
    tracks->id[index] = (uint32_t)id;
    tracks->species[index] = born->species[rank];
    for (int axis = 0; axis < 2; axis++) {
        int32_t position = 0;
        for (int byte = 0; byte < SL_POSITION_BYTES; byte++) {
            position |= born->positions[(size_t)(2 * byte + axis) * born->count + rank] << (8 * byte);
        }
        if (position >= tracks->extent[axis]) { return false; }
        tracks->position[axis][index] = position;
        tracks->move[axis][index] = tracks->earlier_move[axis][index] = 0;
    }
    return born->species[rank] < SL_MAX_SPECIES;
}

static bool merge(const SlTracks *old, const SlTracks *tracks, Newborns *born, SlParts *parts)
{
    SlReader *deaths = &parts->parts[SL_TRACKS_DEATHS], *ids = &parts->parts[SL_TRACKS_BORN_IDS];
    int64_t death = take_after(deaths, -1), born_id = take_after(ids, -1);
    for (int from = 0, to = 0;;) {
        int run = 0;
        while (from + run < SL_MIN(old->count, death) && old->id[from + run] < born_id) { run++; }
        if (run > tracks->count - to) { return false; }
        copy_run(tracks, to, old, from, run);
        from += run;
        to += run;
        if (from == death && from < old->count) {
            from++;
            death = take_after(deaths, death);
        } else if (born_id != INT64_MAX) {
            const bool is_taken = from < old->count && old->id[from] == born_id;
            if (is_taken || !place_newborn(tracks, to++, born_id, born)) { return false; }
            born_id = take_after(ids, born_id);
        } else {
            return to == tracks->count && death == INT64_MAX && born->taken == born->count;
        }
    }
}

bool sl_tracks_regroup(SlBuffer *state, SlBuffer *spare, const int32_t extent[2], int count, SlParts *parts)
{
    const SlTracks old = sl_tracks_view(state);
    Newborns born = {.count = parts->parts[SL_TRACKS_BORN_SPECIES].left};
    if (state->size > 0 && born.count == 0 && parts->parts[SL_TRACKS_DEATHS].left == 0) { return count == old.count; }
    SlReader *positions = &parts->parts[SL_TRACKS_BORN_POSITIONS];
    born.species = sl_reader_take(&parts->parts[SL_TRACKS_BORN_SPECIES], born.count);
    born.positions = sl_reader_take(positions, born.count * 2 * SL_POSITION_BYTES);
    SlTracks tracks;
    if (positions->failed || (size_t)count > (size_t)old.count + born.count ||
        !sl_tracks_create(spare, extent, count, &tracks) || !merge(&old, &tracks, &born, parts)) {
        return false;
    }
    sl_buffer_swap(state, spare);
    return true;
}

static bool change_species(const SlTracks *tracks, SlReader *changes)
{
    for (int64_t index = take_after(changes, -1); index != INT64_MAX; index = take_after(changes, index)) {
        if (index >= tracks->count) { return false; }
        tracks->species[index] = (uint8_t)sl_take_varint(changes, SL_MAX_SPECIES - 1);
    }
    return true;
}

bool sl_tracks_decode(SlBuffer *state, SlWorkspace *work, SlParts *parts)
{
    SlReader *head = &parts->parts[SL_TRACKS_HEAD];
    int32_t extent[2];
    for (int axis = 0; axis < 2; axis++) {
        extent[axis] = (int32_t)sl_take_varint(head, SL_MAX_WORLD_SIDE) * SL_TRACK_SCALE;
    }
    const int count = (int)sl_take_varint(head, SL_MAX_PARTICLES);
    SlMoveWeights weights[SL_ACCELERATION_CLASSES];
    sl_reader_copy(head, weights, sizeof weights);
    if (head->failed || !sl_tracks_regroup(state, &work->spare, extent, count, parts)) { return false; }
    const SlTracks tracks = sl_tracks_view(state);
    return memcmp(extent, tracks.extent, sizeof extent) == 0 &&
           change_species(&tracks, &parts->parts[SL_TRACKS_CHANGES]) &&
           SL_SIMD_PICK(work->simd, sl_track_kernels)->advance(&tracks, weights, parts) && sl_parts_used_up(parts);
}

static void to_pixels(const int32_t *restrict values, int count, float offset, float *restrict pixels)
{
    for (int i = 0; i < count; i++) { pixels[i] = ((float)values[i] + offset) / SL_TRACK_SCALE; }
}

bool sl_tracks_show(const SlBuffer *state, SlFrame *frame, SlError *err)
{
    const SlTracks tracks = sl_tracks_view(state);
    const SlRecipe *recipe = frame->recipe;
    SlParticles *particles = &frame->particles;
    if (tracks.count == 0) { return true; }
    if (tracks.extent[0] != recipe->width * SL_TRACK_SCALE || tracks.extent[1] != recipe->height * SL_TRACK_SCALE) {
        return sl_fail(err, "the particles belong to a world of another size");
    }
    if (!sl_particles_reset(particles, sl_recipe_columns(recipe), tracks.count, err)) { return false; }
    particles->count = tracks.count;
    to_pixels(tracks.position[0], tracks.count, 0.5f, particles->x);
    to_pixels(tracks.position[1], tracks.count, 0.5f, particles->y);
    to_pixels(tracks.move[0], tracks.count, 0, particles->vx);
    to_pixels(tracks.move[1], tracks.count, 0, particles->vy);
    memcpy(particles->id, tracks.id, (size_t)tracks.count * sizeof *tracks.id);
    memcpy(particles->species, tracks.species, (size_t)tracks.count);
    frame->velocities_estimated = true;
    sl_frame_count_particles(frame, &frame->particles);
    for (int species = recipe->species_count; species < SL_MAX_SPECIES; species++) {
        if (frame->populations[species] > 0) { return sl_fail(err, "the recipe has no species %d", species); }
    }
    return true;
}
