#include "record/layer_table.h"
#include "record/byte_codec.h"
#include "record/cell_codec.h"
#include "record/column_codec.h"
#include "record/tracks.h"

static bool has_recipe(const SlFrame *frame) { return frame->recipe; }
static bool has_particles(const SlFrame *frame) { return frame->particles.count > 0; }
static bool has_columns(const SlFrame *frame) { return has_particles(frame) && frame->particles.optional; }
static bool has_cells(const SlFrame *frame) { return frame->cells; }
static bool has_smoke(const SlFrame *frame) { return frame->cells && sl_frame_cells_have_smoke(frame->cells); }
static bool has_heat(const SlFrame *frame) { return frame->cells && frame->cells->heat; }
static bool has_wind(const SlFrame *frame) { return frame->cells && frame->wind; }
static bool has_camera(const SlFrame *frame) { return frame->shot.zoom > 0; }

static const SlLayerCodec CODECS[] = {
    {SL_CHUNK_RECIPE, SL_IN_RECIPE, has_recipe, sl_recipe_encode, .decode = sl_bytes_decode},
    {SL_CHUNK_PARTICLES, SL_IN_FRAME, has_particles, sl_tracks_encode, sl_tracks_decode,
     .show_in_frame = sl_tracks_show},
    {SL_CHUNK_COLUMNS, SL_IN_FRAME, has_columns, sl_columns_encode, sl_columns_decode,
     .show_in_frame = sl_columns_show},
    {SL_CHUNK_CELLS, SL_IN_CELLS, has_cells, sl_cells_encode, sl_cells_decode, .show_in_cells = sl_cells_show},
    {SL_CHUNK_SMOKE, SL_IN_CELLS, has_smoke, sl_smoke_encode, sl_bytes_decode, .show_in_cells = sl_smoke_show},
    {SL_CHUNK_HEAT, SL_IN_CELLS, has_heat, sl_heat_encode, sl_bytes_decode, .show_in_cells = sl_heat_show},
    {SL_CHUNK_WIND, SL_IN_FRAME, has_wind, sl_wind_encode, sl_bytes_decode, .show_in_frame = sl_wind_show},
    {SL_CHUNK_CAMERA, SL_IN_FRAME, has_camera, sl_camera_encode, sl_bytes_decode, .show_in_frame = sl_camera_show},
};

const SlLayerCodec *sl_layer_codec(int index) { return index < SL_COUNT_OF(CODECS) ? &CODECS[index] : NULL; }
