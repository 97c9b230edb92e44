#include "recipe/image.h"
#include "platform/memory.h"
#include <limits.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8, CHANNELS = 4, OPAQUE = 255, HALF_OPAQUE = 128 };
enum { SMALLEST_USUAL_CELL = 2, USUAL_GRID_SIDE = 2048 };

typedef struct Pixel {
    uint8_t red, green, blue, alpha;
} Pixel;

typedef struct Picture {
    int width, height;
    Pixel *pixels;
} Picture;

static void on_error(png_structp png, const char *cause)
{
    sl_fail(png_get_error_ptr(png), "not a valid PNG: %s", cause);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *cause) { (void)png, (void)cause; }

static void on_read(png_structp png, png_bytep bytes, size_t size)
{
    SlReader *reader = png_get_io_ptr(png);
    sl_reader_copy(reader, bytes, size);
    if (reader->failed) { png_error(png, "the file is cut short"); }
}

// libpng's simplified interface applies gamma, which would change the ids in a cell image.
static bool read_pixels(png_structp png, png_infop info, Picture *picture, SlError *err)
{
    if (setjmp(png_jmpbuf(png))) { return false; }
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    picture->width = (int)png_get_image_width(png, info);
    picture->height = (int)png_get_image_height(png, info);
    if (picture->width > SL_MAX_IMAGE_SIDE || picture->height > SL_MAX_IMAGE_SIDE) {
        return sl_fail(err, "the picture is %d x %d pixels; the limit is %d a side", picture->width, picture->height,
                       SL_MAX_IMAGE_SIDE);
    }
    const size_t size = (size_t)picture->width * (size_t)picture->height * CHANNELS;
    if (!sl_memory_check(size, "the picture", err)) { return false; }
    picture->pixels = calloc(size, 1);
    if (!picture->pixels) { return sl_fail(err, "not enough memory for the picture"); }

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, OPAQUE, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int row = 0; row < passes * picture->height; row++) {
        png_read_row(png, (png_bytep)&picture->pixels[row % picture->height * picture->width], NULL);
    }
    return true;
}

static bool read_png(const SlBuffer *bytes, Picture *picture, SlError *err)
{
    if (bytes->size < SIGNATURE_BYTES || png_sig_cmp((png_const_bytep)bytes->data, 0, SIGNATURE_BYTES) != 0) {
        return sl_fail(err, "not a PNG file");
    }
    SlReader reader = {.next = bytes->data, .left = bytes->size};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, err, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &reader, on_read);
    const bool done = info ? read_pixels(png, info, picture, err) : sl_fail(err, "not enough memory for the picture");
    png_destroy_read_struct(&png, &info, NULL);
    return done;
}

// They have one size, and a cell's id in the red channel, which leaves them all but black there.
static bool is_sandspiel_world(const Picture *picture)
{
    enum { SIDE = 300, IDS = 32 };
    if (picture->width != SIDE || picture->height != SIDE) { return false; }
    int cells = 0;
    for (const Pixel *pixel = picture->pixels; pixel < picture->pixels + SIDE * SIDE; pixel++) {
        cells += pixel->red < IDS && pixel->alpha == OPAQUE;
    }
    return cells >= SIDE * SIDE / 100 * 99;
}

bool sl_image_inspect(const SlBuffer *bytes, SlImageSize *size, bool *has_cells, SlError *err)
{
    Picture picture = {0};
    const bool is_read = read_png(bytes, &picture, err);
    *size = (SlImageSize){picture.width, picture.height};
    *has_cells = is_read && is_sandspiel_world(&picture);
    free(picture.pixels);
    return is_read;
}

typedef struct Swatches {
    int count;
    int red[SL_MAX_MATERIALS], green[SL_MAX_MATERIALS], blue[SL_MAX_MATERIALS];
    uint8_t id[SL_MAX_MATERIALS];
    int fixed_count;
    uint32_t fixed_colors[SL_MAX_MATERIALS];
    int extra_count; // these take only their very colours, so that a picture means what it did before they came
    uint32_t extra_colors[SL_MAX_MATERIALS];
    uint8_t extra_ids[SL_MAX_MATERIALS];
    bool exists[UINT8_MAX + 1], is_fixed[UINT8_MAX + 1];
} Swatches;

static Swatches list_swatches(const SlMaterials *materials)
{
    Swatches swatches = {0};
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(materials, id);
        if (!info) { continue; }
        if (info->is_extra) {
            swatches.extra_colors[swatches.extra_count] = info->color;
            swatches.extra_ids[swatches.extra_count++] = (uint8_t)id;
        }
        swatches.exists[id] = !info->is_extra;
        swatches.is_fixed[id] = info->fixed && id != SL_EMPTY;
        if (swatches.is_fixed[id]) { swatches.fixed_colors[swatches.fixed_count++] = info->color; }
        if (info->is_extra) { continue; }
        swatches.red[swatches.count] = (uint8_t)(info->color >> 16);
        swatches.green[swatches.count] = (uint8_t)(info->color >> 8);
        swatches.blue[swatches.count] = (uint8_t)info->color;
        swatches.id[swatches.count++] = (uint8_t)id;
    }
    return swatches;
}

static uint8_t nearest_material(const Swatches *swatches, Pixel pixel)
{
    if (pixel.alpha < HALF_OPAQUE) { return SL_EMPTY; }
    // With the swatch's number in the low bits, the search is a plain minimum, which the compiler vectorises.
    int best = INT_MAX;
    for (int i = 0; i < swatches->count; i++) {
        const int red = swatches->red[i] - pixel.red, green = swatches->green[i] - pixel.green;
        const int blue = swatches->blue[i] - pixel.blue;
        const int rank = (red * red + green * green + blue * blue) * SL_MAX_MATERIALS + i;
        best = SL_MIN(best, rank);
    }
    const uint32_t color = (uint32_t)(pixel.red << 16 | pixel.green << 8 | pixel.blue);
    for (int i = 0; i < swatches->extra_count && best >= SL_MAX_MATERIALS; i++) {
        if (swatches->extra_colors[i] == color) { return swatches->extra_ids[i]; }
    }
    return swatches->id[best % SL_MAX_MATERIALS];
}

static int empty_unknown_ids(const Picture *picture, const Swatches *swatches)
{
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (!swatches->exists[picture->pixels[i].red]) {
            picture->pixels[i] = (Pixel){.red = SL_EMPTY};
            count++;
        }
    }
    return count;
}

// What a shrunken image must not lose, in rising order: a thin wall that vanished would let out all that it held.
typedef enum Firmness { NOTHING, LOOSE, FIXED, WALL } Firmness;

static Firmness firmness_of(const Swatches *swatches, int material)
{
    return material == SL_WALL ? WALL : swatches->is_fixed[material] ? FIXED : material != SL_EMPTY ? LOOSE : NOTHING;
}

// The fixed material that has this very colour, or empty.
static int exact_fixed_material(const Swatches *swatches, Pixel pixel)
{
    const uint32_t color = (uint32_t)(pixel.red << 16 | pixel.green << 8 | pixel.blue);
    for (int i = 0; i < swatches->fixed_count; i++) {
        if (swatches->fixed_colors[i] == color && pixel.alpha >= HALF_OPAQUE) {
            return nearest_material(swatches, pixel);
        }
    }
    return SL_EMPTY;
}

// The pixels along one axis that fall in a cell, and the one under its centre.
typedef struct Span {
    int first, end, centre;
} Span;

static Span span_of(int cell, int cells, int pixels)
{
    const int centre = (2 * cell + 1) * pixels / (2 * cells);
    if (pixels <= cells) { return (Span){centre, centre + 1, centre}; }
    return (Span){(2 * cell * pixels + cells) / (2 * cells), (2 * (cell + 1) * pixels + cells) / (2 * cells), centre};
}

typedef struct Sampler {
    const Picture *picture;
    const Swatches *swatches;
    bool holds_ids;
    Pixel last; // neighbours are often alike
    uint8_t last_material;
} Sampler;

static uint8_t material_of(Sampler *sampler, Pixel pixel)
{
    if (sampler->holds_ids) { return pixel.red; }
    if (memcmp(&pixel, &sampler->last, sizeof pixel) != 0) {
        sampler->last = pixel;
        sampler->last_material = nearest_material(sampler->swatches, pixel);
    }
    return sampler->last_material;
}

// A cell takes the pixel under its centre, since blending would invent materials along edges, unless it covers a firmer
// one. The stray colours of a photograph are no lines, so in a picture that one must lie on an empty ground or have the
// very colour of its material.
static Pixel choose_pixel(Sampler *sampler, Span across, Span down)
{
    const Picture *picture = sampler->picture;
    Pixel chosen = picture->pixels[down.centre * picture->width + across.centre];
    const Firmness ground = firmness_of(sampler->swatches, material_of(sampler, chosen));
    const bool takes_any = sampler->holds_ids || ground == NOTHING;
    Firmness best = sampler->holds_ids ? ground : SL_MAX(ground, LOOSE);
    for (int y = down.first; y < down.end; y++) {
        for (int x = across.first; x < across.end; x++) {
            const Pixel pixel = picture->pixels[y * picture->width + x];
            const int material =
                takes_any ? material_of(sampler, pixel) : exact_fixed_material(sampler->swatches, pixel);
            const Firmness firmness = firmness_of(sampler->swatches, material);
            if (firmness > best) {
                best = firmness;
                chosen = pixel;
            }
        }
    }
    return chosen;
}

static void fit_to_grid(const Picture *picture, const Swatches *swatches, const SlCellImage *image)
{
    const bool is_wider = picture->width * image->rows > picture->height * image->columns;
    const int columns = is_wider ? image->columns : SL_MAX(picture->width * image->rows / picture->height, 1);
    const int rows = is_wider ? SL_MAX(picture->height * image->columns / picture->width, 1) : image->rows;
    const int corner = (image->rows - rows) / 2 * image->columns + (image->columns - columns) / 2;
    uint8_t *materials = (uint8_t *)image->materials, *shades = (uint8_t *)image->shades;
    uint8_t *states = (uint8_t *)image->states;
    Sampler sampler = {picture, swatches, .holds_ids = shades != NULL};
    for (int row = 0; row < rows; row++) {
        const Span down = span_of(row, rows, picture->height);
        for (int column = 0; column < columns; column++) {
            const Pixel pixel = choose_pixel(&sampler, span_of(column, columns, picture->width), down);
            const int cell = corner + row * image->columns + column;
            materials[cell] = material_of(&sampler, pixel);
            if (shades) {
                shades[cell] = pixel.green;
                states[cell] = pixel.blue;
            }
        }
    }
}

static bool allocate_planes(SlRecipeFile *file, const SlRecipe *recipe, SlError *err)
{
    const bool has_state = file->kind == SL_FILE_CELLS;
    const size_t cells = (size_t)recipe->columns * (size_t)recipe->rows;
    const uint8_t *planes = calloc(cells, has_state ? 3 : 1);
    if (!planes) { return sl_fail(err, "not enough memory for the picture"); }
    file->image = (SlCellImage){recipe->columns, recipe->rows, planes, has_state ? planes + cells : NULL,
                                has_state ? planes + 2 * cells : NULL};
    return true;
}

bool sl_image_decode(SlRecipeFile *file, const SlRecipe *recipe, int *unknown, SlError *err)
{
    Picture picture = {0};
    const bool done = read_png(&file->bytes, &picture, err) && allocate_planes(file, recipe, err);
    if (done && picture.pixels) {
        const Swatches swatches = list_swatches(recipe->materials);
        *unknown = file->kind == SL_FILE_CELLS ? empty_unknown_ids(&picture, &swatches) : 0;
        fit_to_grid(&picture, &swatches, &file->image);
    }
    free(picture.pixels);
    return done;
}

SlImageSize sl_image_size(const SlRecipeFile *file)
{
    enum { WIDTH_AT = 16, HEIGHT_AT = 20, END = 24 };
    const png_byte *bytes = (png_const_bytep)file->bytes.data;
    if (file->bytes.size < END || png_sig_cmp(bytes, 0, SIGNATURE_BYTES) != 0) { return (SlImageSize){0}; }
    const png_uint_32 width = png_get_uint_32(bytes + WIDTH_AT), height = png_get_uint_32(bytes + HEIGHT_AT);
    return (SlImageSize){(int)SL_MIN(width, INT_MAX), (int)SL_MIN(height, INT_MAX)};
}

int sl_usual_cell(const SlRecipe *recipe)
{
    return SL_MAX(sl_divide_up(SL_MAX(recipe->width, recipe->height), USUAL_GRID_SIDE), SMALLEST_USUAL_CELL);
}

int sl_finest_cell(const SlRecipe *recipe)
{
    return SL_MAX(sl_divide_up(SL_MAX(recipe->width, recipe->height), SL_MAX_GRID_SIDE), 1);
}

static bool fits(SlImageSize size, const SlRecipe *recipe, int cell)
{
    return size.width <= sl_divide_up(recipe->width, cell) && size.height <= sl_divide_up(recipe->height, cell);
}

int sl_cell_for_images(const SlRecipe *recipe)
{
    const SlRecipeFiles *files = recipe->files;
    int cell = sl_usual_cell(recipe);
    for (int i = 0; i < files->count; i++) {
        const SlRecipeFile *file = &files->list[i];
        if (file->kind != SL_FILE_CELLS) { continue; }
        while (cell > sl_finest_cell(recipe) && !fits(sl_image_size(file), recipe, cell)) { cell--; }
    }
    return cell;
}
