#include "recipe/start_file.h"
#include "platform/memory.h"
#include <string.h>
#include <zstd.h>

static const char SIGNATURE[] = "somelife-start 1\n";
enum { SIGNATURE_SIZE = sizeof SIGNATURE - 1, QUICK_LEVEL = 1 };

static bool add_compressed(const SlBuffer *plain, SlBuffer *file)
{
    const size_t start = file->size, bound = ZSTD_compressBound(plain->size);
    void *room = sl_buffer_extend(file, bound);
    ZSTD_CCtx *context = room ? ZSTD_createCCtx() : NULL;
    if (!context) { return false; }
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, QUICK_LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    const size_t size = ZSTD_compress2(context, room, bound, plain->data, plain->size);
    ZSTD_freeCCtx(context);
    if (ZSTD_isError(size)) { return false; }
    sl_buffer_truncate(file, start + size);
    return true;
}

bool sl_start_file_write(const SlRecipe *recipe, const SlBuffer *state, SlBuffer *file, SlError *err)
{
    SlBuffer pack = {0};
    sl_recipe_pack(recipe, &pack);
    sl_buffer_add(file, SIGNATURE, SIGNATURE_SIZE);
    const bool done = !pack.failed && add_compressed(&pack, file) && add_compressed(state, file);
    sl_buffer_free(&pack);
    if (!done) { return sl_fail(err, "not enough memory for the start"); }
    return file->size <= SL_MAX_IMAGE_BYTES ||
           sl_fail(err, "this world takes %zu MiB, and a start may take %d; save it instead", file->size >> 20,
                   SL_MAX_IMAGE_BYTES >> 20);
}

typedef struct Parts {
    SlReader pack, state; // a zstd frame each
} Parts;

static SlReader take_frame(SlReader *reader)
{
    const size_t size = ZSTD_findFrameCompressedSize(reader->next, reader->left);
    const void *bytes = sl_reader_take(reader, ZSTD_isError(size) ? reader->left + 1 : size);
    return (SlReader){.next = bytes, .left = size};
}

static bool find_parts(const SlBuffer *file, Parts *parts, SlError *err)
{
    SlReader reader = {.next = file->data, .left = file->size};
    const char *signature = sl_reader_take(&reader, SIGNATURE_SIZE);
    if (!signature || memcmp(signature, SIGNATURE, SIGNATURE_SIZE) != 0) {
        return sl_fail(err, "expected a file that the window's Start from here wrote, but this is none");
    }
    parts->pack = take_frame(&reader);
    parts->state = take_frame(&reader);
    return (!reader.failed && reader.left == 0) || sl_fail(err, "it is damaged or cut short");
}

bool sl_start_file_check(const SlBuffer *file, SlError *err) { return find_parts(file, &(Parts){0}, err); }

static bool add_expanded(SlReader frame, SlBuffer *plain, SlError *err)
{
    const unsigned long long size = ZSTD_getFrameContentSize(frame.next, frame.left);
    if (size > UINT32_MAX) { return sl_fail(err, "it is damaged"); }
    if (!sl_memory_check(size, "its contents", err)) { return false; }
    void *room = sl_buffer_extend(plain, size);
    if (!room) { return sl_fail(err, "not enough memory"); }
    return ZSTD_decompress(room, size, frame.next, frame.left) == size || sl_fail(err, "it is damaged");
}

SlRecipe *sl_start_file_read(const SlBuffer *file, SlBuffer *state, SlError *err)
{
    Parts parts = {0};
    SlBuffer pack = {0};
    const bool is_whole = find_parts(file, &parts, err) && add_expanded(parts.pack, &pack, err) &&
                          (!state || add_expanded(parts.state, state, err));
    SlRecipe *recipe = is_whole ? sl_recipe_unpack(pack.data, pack.size, err) : NULL;
    sl_buffer_free(&pack);
    return recipe;
}
