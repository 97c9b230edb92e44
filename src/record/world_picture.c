#include "record/world_picture.h"
#include "record/frame_writer.h"
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8, WORD = 4, CHUNK_OVERHEAD = 3 * WORD, CHANNELS = 3, MOST_CHUNKS = 1 << 20 };
enum { BAND_STRIPES = 6, BAND_SHARE = 120, THINNEST_BAND = 2, BAND_TOLERANCE = 28, LARGEST_FILE = 1 << 30 };

// Ancillary, private, and safe for an editor to copy.
static const char CHUNK_NAME[] = "smLw";
static const uint8_t BAND[][CHANNELS] = {{0x55, 0xd6, 0xd0}, {0xff, 0x8a, 0x3c}, {0xe2, 0xbb, 0x6a}};

static const uint8_t *band_color(int column, int width)
{
    return BAND[column * BAND_STRIPES / width % SL_COUNT_OF(BAND)];
}

static void paint_band(SlPortrait portrait)
{
    const int rows = SL_MIN(SL_MAX(portrait.height / BAND_SHARE, THINNEST_BAND), portrait.height);
    for (int i = 0; i < rows * portrait.width; i++) {
        memcpy(portrait.pixels + (size_t)i * CHANNELS, band_color(i % portrait.width, portrait.width), CHANNELS);
    }
}

static uint32_t chunk_crc(const uint8_t *bytes, size_t size)
{
    static const uint32_t POLYNOMIAL = 0xedb88320;
    uint32_t table[UINT8_MAX + 1], crc = UINT32_MAX;
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++) { table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? POLYNOMIAL : 0); }
    }
    for (size_t i = 0; i < size; i++) { crc = table[(crc ^ bytes[i]) & UINT8_MAX] ^ crc >> 8; }
    return ~crc;
}

static bool add_bytes(void *buffer, const void *bytes, size_t size)
{
    sl_buffer_add(buffer, bytes, size);
    return !((SlBuffer *)buffer)->failed;
}

static bool add_picture(SlBuffer *file, SlPortrait portrait)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)portrait.width,
                       .height = (png_uint_32)portrait.height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *room = sl_buffer_extend(file, size);
    if (!room ||
        !png_image_write_to_memory(&image, room, &size, 0, portrait.pixels, -portrait.width * CHANNELS, NULL)) {
        return false;
    }
    sl_buffer_truncate(file, size);
    return true;
}

// The chunk goes last but for the one that ends the file, so that a viewer has the picture first.
static bool add_world(SlBuffer *file, const char *path, const SlFrame *frame, SlError *err)
{
    char ending[CHUNK_OVERHEAD];
    const size_t start = file->size - sizeof ending;
    memcpy(ending, file->data + start, sizeof ending);
    memcpy(file->data + start + WORD, CHUNK_NAME, WORD);
    sl_buffer_truncate(file, start + WORD + WORD);
    SlOutput output = sl_output_in_memory(path, add_bytes, file);
    if (!sl_output_saved_world(&output, frame, err)) { return false; }
    const size_t size = file->size - start - WORD - WORD;
    if (size > PNG_UINT_31_MAX) {
        return sl_fail(err, "%s: this world is too large for a picture; save it as .rec", path);
    }
    png_save_uint_32((png_bytep)file->data + start, (png_uint_32)size);
    sl_buffer_u32(file, __builtin_bswap32(chunk_crc((const uint8_t *)file->data + start + WORD, WORD + size)));
    return add_bytes(file, ending, sizeof ending);
}

bool sl_write_world_picture(const char *path, const SlFrame *frame, SlPortrait portrait, SlError *err)
{
    SlBuffer file = {0};
    paint_band(portrait);
    sl_fail(err, "%s: not enough memory to write it", path);
    const bool written = add_picture(&file, portrait) && add_world(&file, path, frame, err) &&
                         sl_file_write(path, file.data, file.size, err);
    sl_buffer_free(&file);
    return written;
}

bool sl_is_png(const SlInputFile *input)
{
    png_byte signature[SIGNATURE_BYTES];
    return sl_input_file_read(input, 0, signature, sizeof signature) &&
           png_sig_cmp(signature, 0, sizeof signature) == 0;
}

bool sl_enter_world_picture(SlInputFile *input, SlError *err)
{
    const char *path = input->path.text;
    png_byte head[2 * WORD];
    uint64_t offset = SIGNATURE_BYTES;
    for (int i = 0; i < MOST_CHUNKS && sl_input_file_read(input, offset, head, sizeof head); i++) {
        const uint64_t size = png_get_uint_32(head), body = offset + sizeof head;
        if (memcmp(head + WORD, CHUNK_NAME, WORD) == 0) {
            input->start += body;
            input->size = SL_MIN(size, input->size - body);
            return true;
        }
        offset += size + CHUNK_OVERHEAD;
    }
    return sl_picture_has_band(path)
               ? sl_fail(
                     err,
                     "%s: this picture carried a world, but a website or an editor has stripped that out. Ask for the "
                     "original, sent as a file or in a zip",
                     path)
               : sl_fail(err, "%s: this is a plain picture, which carries no world; 'somelife FILE' opens it as cells",
                         path);
}

uint32_t *sl_read_picture(const char *path, int *width, int *height)
{
    SlError ignored;
    SlBuffer file = {0};
    png_image image = {.version = PNG_IMAGE_VERSION};
    const bool is_readable = sl_buffer_add_file(&file, path, LARGEST_FILE, &ignored) &&
                             png_image_begin_read_from_memory(&image, file.data, file.size) &&
                             SL_MAX(image.width, image.height) <= SL_MAX_IMAGE_SIDE;
    image.format = PNG_FORMAT_RGBA;
    uint32_t *pixels = is_readable ? calloc((size_t)image.width * image.height, sizeof *pixels) : NULL;
    if (pixels && !png_image_finish_read(&image, NULL, pixels, 0, NULL)) {
        free(pixels);
        pixels = NULL;
    }
    *width = (int)image.width;
    *height = (int)image.height;
    png_image_free(&image);
    sl_buffer_free(&file);
    return pixels;
}

bool sl_picture_has_band(const char *path)
{
    int width, height;
    uint32_t *pixels = sl_read_picture(path, &width, &height);
    bool has_band = pixels != NULL;
    for (int stripe = 0; has_band && stripe < BAND_STRIPES; stripe++) {
        const int column = (2 * stripe + 1) * width / (2 * BAND_STRIPES);
        const uint8_t *found = (const uint8_t *)&pixels[(size_t)(height - 1) * (size_t)width + (size_t)column];
        for (int i = 0; i < CHANNELS; i++) {
            has_band &= abs(found[i] - BAND[stripe % SL_COUNT_OF(BAND)][i]) <= BAND_TOLERANCE;
        }
    }
    free(pixels);
    return has_band;
}
