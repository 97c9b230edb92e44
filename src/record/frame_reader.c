// Makes frames from the chunks of our own format.
#include "record/frame_source.h"
#include "record/layer.h"
#include "record/layer_table.h"
#include "world/state.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct Reader {
    SlFrameSource source;
    SlChunkReader chunks;
    SlChunk last, recent; // frame chunks: the file's last, and where the next search starts
    int64_t number;       // of the frame that was read last
    SlLayerReader layers[SL_CHUNK_KINDS];

    // What the last frame was given. The next shares them unless they have changed.
    const SlRecipe *recipe;
    const SlFrameCells *cells;
    SlBuffer packed_recipe;
    uint64_t shown[SL_CHUNK_KINDS]; // the chunks that those came from
} Reader;

static const SlBuffer *layer_bytes(const Reader *reader, SlChunkKind layer)
{
    return &reader->layers[layer].current.bytes;
}

static bool is_shown(const Reader *reader, const SlEntry *entry, SlChunkKind layer)
{
    return reader->shown[layer] == entry->chunks[layer];
}

static bool update_recipe(Reader *reader, const SlEntry *entry, SlError *err)
{
    const SlBuffer *bytes = layer_bytes(reader, SL_CHUNK_RECIPE);
    if (!reader->recipe ||
        !(is_shown(reader, entry, SL_CHUNK_RECIPE) || sl_buffer_equal(bytes, &reader->packed_recipe))) {
        const SlRecipe *recipe = sl_recipe_unpack(bytes->data, bytes->size, err);
        if (!recipe) { return false; }
        sl_recipe_release(reader->recipe);
        reader->recipe = recipe;
        sl_buffer_truncate(&reader->packed_recipe, 0);
        sl_buffer_add(&reader->packed_recipe, bytes->data, bytes->size);
        reader->shown[SL_CHUNK_CELLS] = UINT64_MAX; // they have to be checked against this recipe
    }
    reader->shown[SL_CHUNK_RECIPE] = entry->chunks[SL_CHUNK_RECIPE];
    return true;
}

static bool fill_cells(const Reader *reader, SlFrameCells *cells, SlError *err)
{
    const SlLayerCodec *codec;
    for (int i = 0; (codec = sl_layer_codec(i)); i++) {
        if (codec->home == SL_IN_CELLS &&
            !codec->show_in_cells(layer_bytes(reader, codec->kind), reader->recipe->materials, cells, err)) {
            return false;
        }
    }
    return true;
}

static bool are_cells_shown(const Reader *reader, const SlEntry *entry)
{
    const SlLayerCodec *codec;
    for (int i = 0; (codec = sl_layer_codec(i)); i++) {
        if (codec->home == SL_IN_CELLS && !is_shown(reader, entry, codec->kind)) { return false; }
    }
    return true;
}

static bool update_cells(Reader *reader, const SlEntry *entry, SlError *err)
{
    if (are_cells_shown(reader, entry)) { return true; }
    SlFrameCells *cells = NULL;
    if (entry->chunks[SL_CHUNK_CELLS]) {
        cells = sl_frame_cells_create(reader->recipe->columns, reader->recipe->rows);
        if (!cells) { return sl_fail(err, "not enough memory for the cells"); }
        if (!fill_cells(reader, cells, err)) {
            sl_frame_cells_release(cells);
            return false;
        }
    }
    if (cells && reader->cells && sl_cells_equal(cells, reader->cells)) {
        sl_frame_cells_release(cells);
    } else {
        sl_frame_cells_release(reader->cells);
        reader->cells = cells;
    }
    memcpy(reader->shown, entry->chunks, sizeof reader->shown);
    return true;
}

static bool fill_frame(const Reader *reader, SlFrame *frame, SlError *err)
{
    const SlLayerCodec *codec;
    for (int i = 0; (codec = sl_layer_codec(i)); i++) {
        if (codec->home == SL_IN_FRAME && !codec->show_in_frame(layer_bytes(reader, codec->kind), frame, err)) {
            return false;
        }
    }
    return true;
}

static void blame_chunk(const Reader *reader, SlDamage *damage)
{
    damage->found = true;
    damage->is_sound = reader->chunks.lacked_memory;
    sl_fail(&damage->cause, "%s", damage->is_sound ? "not enough memory" : "a chunk fails its checks");
}

// Leaves the frame as it was on failure.
static bool take_state(SlParts *parts, SlFrame *frame, SlError *err)
{
    SlBuffer state = {0};
    SlParticles exact = {0};
    sl_buffer_add(&state, parts->parts[1].next, parts->parts[1].left);
    if (state.failed || !sl_state_read_particles(&state, frame->recipe, &exact, err)) {
        if (state.failed) { sl_fail(err, "not enough memory"); }
        sl_particles_free(&exact);
        sl_buffer_free(&state);
        return false;
    }
    sl_particles_free(&frame->particles);
    frame->particles = exact;
    frame->velocities_estimated = false;
    frame->state = state;
    frame->hash = sl_reader_u64(&parts->parts[0]);
    sl_frame_count_particles(frame, &frame->particles);
    return true;
}

// The frame plays without it.
static void add_state(Reader *reader, const SlEntry *entry, SlFrame *frame, SlDamage *damage)
{
    SlChunk chunk;
    SlParts parts;
    if (!sl_chunk_at(reader->chunks.input, entry->chunks[SL_CHUNK_STATE], &chunk) || chunk.kind != SL_CHUNK_STATE ||
        !sl_chunk_read(&reader->chunks, &chunk, &parts) || parts.parts[0].left != sizeof frame->hash) {
        blame_chunk(reader, damage);
    } else if (take_state(&parts, frame, &damage->cause)) {
        return;
    } else {
        damage->found = damage->is_sound = true;
    }
    damage->frames = (SlFrameRange){entry->number, entry->number};
    sl_fail(&damage->cause, "the exact state of frame %" PRId64 " %s: %s", entry->number,
            damage->is_sound ? "cannot be read" : "is damaged and was skipped", damage->cause.message);
}

static bool find_entry(Reader *reader, int64_t number, SlEntry *entry, SlFrameRange *missing)
{
    // A finished file has its last frame twice, and only the second has the exact state.
    if (number == (int64_t)reader->last.link) { return sl_entry_read(&reader->chunks, &reader->last, entry); }
    SlFrameRange gap;
    if (sl_entry_find(reader->chunks.input, &reader->last, number, &reader->recent, &gap)) {
        return sl_entry_read(&reader->chunks, &reader->recent, entry);
    }
    *missing = gap;
    return false;
}

static SlFrame *make_frame(Reader *reader, const SlEntry *entry, SlError *err)
{
    if (!update_cells(reader, entry, err)) { return NULL; }
    SlFrame *frame = sl_frame_create(reader->recipe);
    if (!frame) {
        sl_fail(err, "not enough memory for a frame");
        return NULL;
    }
    frame->seed = entry->seed;
    frame->step = entry->step;
    frame->cells = sl_frame_cells_retain(reader->cells);
    if (fill_frame(reader, frame, err)) { return frame; }
    sl_frame_release(frame);
    return NULL;
}

// All frames need the recipe, so losing it would lose them all. Another frame may have a copy of the same edition.
static void mend_recipe(Reader *reader, SlEntry *entry, bool backward, SlDamage *damage)
{
    SlLayerReader *layer = &reader->layers[SL_CHUNK_RECIPE];
    if (sl_layer_seek(layer, &reader->chunks, entry->chunks[SL_CHUNK_RECIPE], backward)) { return; }
    const int64_t lenders[] = {(int64_t)reader->last.link, SL_MAX(entry->last_exact, 0), SL_SPARE_RECIPE_FRAME};
    for (int i = 0; i < SL_COUNT_OF(lenders); i++) {
        SlEntry lender;
        SlFrameRange missing;
        if (find_entry(reader, lenders[i], &lender, &missing) && lender.edition == entry->edition &&
            sl_layer_seek(layer, &reader->chunks, lender.chunks[SL_CHUNK_RECIPE], false)) {
            entry->chunks[SL_CHUNK_RECIPE] = lender.chunks[SL_CHUNK_RECIPE];
            *damage = (SlDamage){.found = true,
                                 .frames = {-1, -1},
                                 .cause = {"a chunk of the recipe is damaged and was skipped; another copy is used"}};
            return;
        }
    }
}

static bool decode_layers(Reader *reader, int64_t number, SlEntry *entry, SlDamage *damage)
{
    // A far jump is a seek, after which the frames before are not likely to be wanted.
    const bool backward = number < reader->number && reader->number - number < SL_LONGEST_CHAIN;
    reader->number = number;
    reader->chunks.lacked_memory = false;
    bool whole = find_entry(reader, number, entry, &damage->frames);
    SlDamage mended = *damage;
    if (whole) { mend_recipe(reader, entry, backward, &mended); }
    for (int i = 0; whole && sl_layer_codec(i); i++) {
        const SlChunkKind kind = sl_layer_codec(i)->kind;
        whole = sl_layer_seek(&reader->layers[kind], &reader->chunks, entry->chunks[kind], backward);
    }
    if (!whole) {
        blame_chunk(reader, damage);
        return false;
    }
    damage->found = !update_recipe(reader, entry, &damage->cause);
    if (damage->found) { return false; }
    *damage = mended;
    return true;
}

static const SlFrame *read_frame(SlFrameSource *source, int64_t number, SlDamage *damage)
{
    Reader *reader = (Reader *)source;
    SlEntry entry = {0};
    if (!decode_layers(reader, number, &entry, damage)) { return NULL; }
    SlFrame *frame = make_frame(reader, &entry, &damage->cause);
    if (!frame) {
        damage->found = damage->is_sound = true;
    } else if (entry.chunks[SL_CHUNK_STATE]) {
        add_state(reader, &entry, frame, damage);
    }
    return frame;
}

static int64_t last_exact(SlFrameSource *source, int64_t number)
{
    while (number >= 0) {
        SlEntry entry;
        SlFrameRange missing = {number, number};
        if (find_entry((Reader *)source, number, &entry, &missing)) { return entry.last_exact; }
        number = missing.first - 1;
    }
    return -1;
}

static bool read_journal(SlFrameSource *source, int64_t number, SlJournal *journal, SlError *err)
{
    Reader *reader = (Reader *)source;
    SlEntry entry;
    SlDamage damage = {0};
    SlBuffer bytes = {0};
    bool found = find_entry(reader, number, &entry, &damage.frames);
    if (found) {
        sl_buffer_add(&bytes, entry.journal.next, entry.journal.left);
        mend_recipe(reader, &entry, false, &damage);
        found = !bytes.failed &&
                sl_layer_seek(&reader->layers[SL_CHUNK_RECIPE], &reader->chunks, entry.chunks[SL_CHUNK_RECIPE], false);
    }
    const bool read = found ? sl_journal_decode((SlReader){.next = bytes.data, .left = bytes.size},
                                                layer_bytes(reader, SL_CHUNK_RECIPE), journal, err)
                            : sl_fail(err, "frame %" PRId64 " is damaged", number);
    sl_buffer_free(&bytes);
    return read;
}

static void close_reader(SlFrameSource *source)
{
    Reader *reader = (Reader *)source;
    sl_chunk_reader_free(&reader->chunks);
    for (int i = 0; i < SL_CHUNK_KINDS; i++) { sl_layer_reader_free(&reader->layers[i]); }
    sl_recipe_release(reader->recipe);
    sl_frame_cells_release(reader->cells);
    sl_buffer_free(&reader->packed_recipe);
    free(reader);
}

static bool read_version(const SlInputFile *input, uint32_t *version, SlError *err)
{
    if (!sl_input_file_read(input, SL_MAGIC_BYTES, version, sizeof *version)) {
        return sl_fail(err, "%s: the recording ends early, before its first frame", input->path.text);
    }
    if (*version == 0) { return sl_fail(err, "%s: the recording's header is damaged", input->path.text); }
    return *version <= SL_RECORDING_VERSION ||
           sl_fail(err, "%s: made by a newer version of somelife: its format is %u, and this version reads up to %d",
                   input->path.text, *version, SL_RECORDING_VERSION);
}

SlFrameSource *sl_recording_open(const SlInputFile *input, SlError *err)
{
    SlSimd simd = SL_SIMD_BASELINE;
    uint32_t version = 0;
    if (!read_version(input, &version, err) || !sl_simd_choose(&simd, err)) { return NULL; }
    Reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        sl_fail(err, "%s: not enough memory to read it", input->path.text);
        return NULL;
    }
    reader->chunks = (SlChunkReader){.input = input, .is_version_1 = version == 1};
    const SlLayerCodec *codec;
    for (int i = 0; (codec = sl_layer_codec(i)); i++) {
        reader->layers[codec->kind] = (SlLayerReader){.kind = codec->kind, .decode = codec->decode, .work.simd = simd};
    }
    if (!sl_entry_find_last(&reader->chunks, &reader->last)) {
        sl_fail(err, "%s: the recording ends early, before its first frame", input->path.text);
        close_reader(&reader->source);
        return NULL;
    }
    reader->source = (SlFrameSource){.frame_count = (int64_t)reader->last.link + 1,
                                     .ends_early = reader->last.kind != SL_CHUNK_END,
                                     .read = read_frame,
                                     .last_exact = last_exact,
                                     .journal = reader->chunks.is_version_1 ? NULL : read_journal,
                                     .close = close_reader};
    return &reader->source;
}
