#include "dual/random.h"
#include "platform/output_file.h"
#include "record/entry.h"
#include "record/story.h"
#include <string.h>

enum { MOST_CHUNKS = 8 * STORY_FRAMES };

typedef struct Sample {
    Story story;
    SlBuffer bytes;
    SlInputFile input;
    SlChunk chunks[MOST_CHUNKS];
    int chunk_count;
} Sample;

static int record_sample(void **state)
{
    Sample *sample = *state = calloc(1, sizeof *sample);
    require(sample);
    sample->story = story_create(7);
    const SlPath path = record_frames("whole.rec", sample->story.frames, STORY_FRAMES);
    SlError err;
    require(sl_buffer_add_file(&sample->bytes, path.text, SIZE_MAX / 2, &err) &&
            sl_input_file_open(&sample->input, path.text, &err));
    for (uint64_t offset = SL_FIRST_CHUNK; offset < sample->bytes.size;) {
        require(sl_chunk_at(&sample->input, offset, &sample->chunks[sample->chunk_count]));
        offset = sample->chunks[sample->chunk_count++].end;
    }
    return 0;
}

static int free_sample(void **state)
{
    Sample *sample = *state;
    story_destroy(&sample->story);
    sl_buffer_free(&sample->bytes);
    sl_input_file_close(&sample->input);
    free(sample);
    return 0;
}

static SlReplay *open_bytes(const void *bytes, size_t size, SlError *err)
{
    const SlPath path = scratch_path("damaged.rec");
    sl_file_remove(path.text); // emptying a file instead makes some file systems wait for the disk
    require(sl_file_write(path.text, bytes, size, err));
    return sl_replay_open(path.text, err);
}

// Plays it through, checks each frame that comes against the story, and returns how many did.
static int play(SlReplay *replay, const Story *story, int direction)
{
    const int64_t count = sl_replay_frame_count(replay);
    int played = 0;
    for (int64_t wanted = direction > 0 ? 0 : count - 1, index = wanted; wanted >= 0 && wanted < count; played++) {
        SlError err;
        const SlFrame *frame = sl_replay_frame(replay, &index, direction, &err);
        if (!frame) { break; }
        assert_plays_as(frame, story->frames[index]);
        sl_frame_release(frame);
        if ((index - wanted) * direction < 0) { break; }
        wanted = index += direction;
    }
    return played;
}

static void a_cut_file_plays_to_its_last_whole_frame(void **state)
{
    const Sample *sample = *state;
    for (uint32_t round = 0; round < 150; round++) {
        const size_t size = round < 30   ? round
                            : round < 90 ? sample->bytes.size - (round - 29) * 3
                                         : sl_random(1, round) % sample->bytes.size;
        int whole = 0;
        for (int i = 0; i < sample->chunk_count; i++) {
            whole += sample->chunks[i].kind == SL_CHUNK_FRAME && sample->chunks[i].end <= size;
        }
        SlError err;
        SlReplay *replay = open_bytes(sample->bytes.data, size, &err);
        if (whole == 0) {
            assert_null(replay);
            assert_contains(err.message, size < SL_MAGIC_BYTES ? "not a somelife recording" : "ends early");
            continue;
        }
        require(replay && sl_replay_take_warning(replay, &err));
        assert_contains(err.message, "ends early");
        assert_int_equal(sl_replay_frame_count(replay), whole);
        const SlFrame *last = frame_at(replay, whole - 1);
        assert_plays_as(last, sample->story.frames[whole - 1]);
        sl_frame_release(last);
        sl_replay_close(replay);
    }
}

static void a_flipped_bit_is_reported_and_never_shown(void **state)
{
    const Sample *sample = *state;
    int rounds_with_loss = 0;
    for (uint32_t round = 0; round < 120; round++) {
        // By chunk, so that the small ones are hit as often as the large.
        const SlChunk chunk = sample->chunks[round < 4 ? round : sl_random(2, round) % (uint32_t)sample->chunk_count];
        char *byte = sample->bytes.data + chunk.offset + sl_random(3, round) % (chunk.end - chunk.offset);
        *byte ^= (char)(1 << round % 8);
        SlError err;
        SlReplay *replay = open_bytes(sample->bytes.data, sample->bytes.size, &err);
        *byte ^= (char)(1 << round % 8);
        require(replay);
        const int played = play(replay, &sample->story, round % 4 ? 1 : -1);
        assert_true(played > 0);
        if (played < STORY_FRAMES) {
            rounds_with_loss++;
            require(sl_replay_take_warning(replay, &err));
            assert_contains(err.message, "damaged");
        }
        if (chunk.kind == SL_CHUNK_FRAME) { assert_true(played >= STORY_FRAMES - 1); }
        sl_replay_close(replay);
    }
    assert_true(rounds_with_loss > 100);
}

static void either_copy_of_the_recipe_saves_a_run_that_was_soon_killed(void **state)
{
    enum { FRAMES = 10 };
    const Sample *sample = *state;
    int last = 0, copies = 0;
    while (sample->chunks[last].kind != SL_CHUNK_FRAME || sample->chunks[last].link < FRAMES - 1) { last++; }
    for (int i = 0; i < last; i++) {
        if (sample->chunks[i].kind != SL_CHUNK_RECIPE) { continue; }
        char *byte = sample->bytes.data + sample->chunks[i].end - 1;
        *byte ^= 1;
        SlError err;
        SlReplay *replay = open_bytes(sample->bytes.data, sample->chunks[last].end, &err);
        *byte ^= 1;
        require(replay);
        assert_int_equal(play(replay, &sample->story, 1), FRAMES);
        require(sl_replay_take_warning(replay, &err) && sl_replay_take_warning(replay, &err));
        assert_contains(err.message, "recipe is damaged");
        sl_replay_close(replay);
        copies++;
    }
    assert_int_equal(copies, 2);
}

static void a_wiped_stretch_is_one_warning_and_play_goes_on(void **state)
{
    const Sample *sample = *state;
    SlBuffer bytes = {0};
    sl_buffer_add(&bytes, sample->bytes.data, sample->bytes.size);
    memset(bytes.data + bytes.size * 2 / 5, 0, bytes.size / 8); // after the edits of the recipe
    SlError err;
    SlReplay *replay = open_bytes(bytes.data, bytes.size, &err);
    require(replay);
    const int played = play(replay, &sample->story, 1);
    assert_in_range(played, STORY_FRAMES / 3, STORY_FRAMES - 10);
    assert_int_equal(play(replay, &sample->story, -1), played);
    sl_frame_release(frame_at(replay, STORY_FRAMES - 1));
    require(sl_replay_take_warning(replay, &err));
    assert_contains(err.message, "are damaged and were skipped");
    assert_false(sl_replay_take_warning(replay, &err));
    sl_replay_close(replay);
    sl_buffer_free(&bytes);
}

// Copies the sample with one byte of one chunk's payload changed, under good checksums. The chunks that follow are left
// out but for the frame that uses it, since their offsets would be wrong.
static SlPath forge(const Sample *sample, int victim, uint32_t key)
{
    const SlPath path = scratch_path("forged.rec");
    sl_file_remove(path.text);
    SlChunkWriter writer = open_chunk_writer(path.text);
    SlChunkReader reader = {.input = &sample->input};
    SlPayload payload = {0};
    SlError err;
    writer.offset = sample->chunks[victim].offset;
    sl_buffer_add(&writer.unwritten, sample->bytes.data + SL_FIRST_CHUNK, writer.offset - SL_FIRST_CHUNK);

    SlParts parts;
    require(sl_chunk_read(&reader, &sample->chunks[victim], &parts));
    for (int i = 0; i < SL_MAX_PARTS; i++) {
        sl_buffer_add(&payload.parts[i], parts.parts[i].next, parts.parts[i].left);
    }
    SlBuffer *part = NULL;
    for (uint32_t draw = 2; !part || part->size == 0; draw++) {
        part = &payload.parts[sl_random(key, draw) % SL_MAX_PARTS];
    }
    part->data[sl_random(key, 0) % part->size] = (char)sl_random(key, 1);
    if (key % 5 == 0) { sl_buffer_truncate(part, part->size / 2); }
    require(sl_chunk_write(&writer, sample->chunks[victim].kind, sample->chunks[victim].link, &payload, &err));

    int next = victim;
    while (sample->chunks[next].kind < SL_CHUNK_FRAME) { next++; }
    SlEntry entry;
    require(sl_entry_read(&reader, &sample->chunks[next], &entry));
    for (int i = victim + 1; i < next; i++) { entry.chunks[sample->chunks[i].kind] = 0; }
    if (next > victim) { require(sl_entry_write(&writer, SL_CHUNK_END, &entry, &payload, &err)); }
    require(sl_chunk_writer_close(&writer, &err));
    sl_chunk_reader_free(&reader);
    sl_payload_free(&payload);
    return path;
}

static void assert_is_safe_to_use(const SlFrame *frame)
{
    const SlRecipe *recipe = frame->recipe;
    for (int i = 0; i < frame->particles.count; i++) {
        const SlParticle particle = sl_particles_get(&frame->particles, i);
        require((int)particle.species < recipe->species_count && (i == 0 || particle.id > frame->particles.id[i - 1]));
        require(particle.x >= 0 && particle.x < recipe->width && particle.y >= 0 && particle.y < recipe->height);
    }
    for (int i = 0; frame->cells && i < recipe->columns * recipe->rows; i++) {
        require(frame->cells->materials[i] < SL_MAX_MATERIALS && frame->cells->tints[i] < SL_TINTS);
        require(sl_materials_info(recipe->materials, frame->cells->materials[i]));
    }
}

static void nonsense_under_a_good_checksum_is_refused_or_harmless(void **state)
{
    const Sample *sample = *state;
    int refused = 0;
    for (uint32_t round = 0; round < 600; round++) {
        const int victim = (int)(sl_random(4, round) % (uint32_t)(round % 2 ? 12 : sample->chunk_count));
        SlError err;
        SlReplay *replay = sl_replay_open(forge(sample, victim, sl_random(5, round)).text, &err);
        int64_t index = INT64_MAX;
        const SlFrame *frame = replay ? sl_replay_frame(replay, &index, 1, &err) : NULL;
        if (frame) { assert_is_safe_to_use(frame); }
        refused += !frame || index < sl_replay_frame_count(replay) - 1;
        sl_frame_release(frame);
        sl_replay_close(replay);
    }
    assert_in_range(refused, 150, 550);
}

// As a later release would write it: one more layer, in the frame's list, and one more part.
static void a_layer_of_an_unknown_kind_is_passed_over(void **state)
{
    enum { NEW_KIND = 200, LAYERS_PART = 1 };
    const Sample *sample = *state;
    const SlChunk *frame_chunk = sample->chunks;
    while (frame_chunk->kind != SL_CHUNK_FRAME) { frame_chunk++; }
    const SlPath path = scratch_path("later.rec");
    SlChunkWriter writer = open_chunk_writer(path.text);
    SlChunkReader reader = {.input = &sample->input};
    SlPayload payload = {0};
    SlParts parts;
    SlError err;
    require(sl_chunk_read(&reader, frame_chunk, &parts));
    writer.offset = frame_chunk->offset;
    sl_buffer_add(&writer.unwritten, sample->bytes.data + SL_FIRST_CHUNK, writer.offset - SL_FIRST_CHUNK);
    sl_buffer_printf(&payload.parts[SL_MAX_PARTS - 1], "something new");
    require(sl_chunk_write(&writer, (SlChunkKind)NEW_KIND, 0, &payload, &err));
    for (int i = 0; i <= LAYERS_PART; i++) {
        sl_buffer_add(&payload.parts[i], parts.parts[i].next, parts.parts[i].left);
    }
    SlBuffer *list = &payload.parts[LAYERS_PART];
    list->data[0]++;
    sl_put_varint(list, NEW_KIND);
    sl_put_varint(list, frame_chunk->offset);
    require(sl_chunk_write(&writer, SL_CHUNK_END, 0, &payload, &err) && sl_chunk_writer_close(&writer, &err));

    SlReplay *replay = open_replay(path.text);
    assert_int_equal(play(replay, &sample->story, 1), 1);
    assert_false(sl_replay_take_warning(replay, &err));
    sl_replay_close(replay);
    sl_chunk_reader_free(&reader);
    sl_payload_free(&payload);
}

TEST(foreign_and_newer_files_are_named_as_such)
{
    static const struct {
        const char *bytes, *message;
        size_t size;
    } FILES[] = {
        {"window 800 600\nparticles red 1000\nrule red red 5 80 0.1\n", "not a somelife recording", 50},
        {"\x10\0\0\0\x10\0\0\0\xff\xff\xff\x7f", "not a somelife recording", 12},
        {SL_RECORDING_MAGIC "\3\0\0\0", "newer version of somelife: its format is 3", 12},
        {"", "the file is empty", 0},
    };
    SlError err;
    for (int i = 0; i < SL_COUNT_OF(FILES); i++) {
        assert_null(open_bytes(FILES[i].bytes, FILES[i].size, &err));
        assert_contains(err.message, FILES[i].message);
    }
    assert_null(sl_replay_open(scratch_path("").text, &err));
    assert_contains(err.message, "Is a directory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_file_plays_to_its_last_whole_frame),
        cmocka_unit_test(a_flipped_bit_is_reported_and_never_shown),
        cmocka_unit_test(either_copy_of_the_recipe_saves_a_run_that_was_soon_killed),
        cmocka_unit_test(a_wiped_stretch_is_one_warning_and_play_goes_on),
        cmocka_unit_test(nonsense_under_a_good_checksum_is_refused_or_harmless),
        cmocka_unit_test(a_layer_of_an_unknown_kind_is_passed_over),
        cmocka_unit_test(foreign_and_newer_files_are_named_as_such),
    };
    return cmocka_run_group_tests(tests, record_sample, free_sample);
}
