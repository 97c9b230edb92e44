// Matter that moves. docs/momentum.md explains the method, and momentum_simd.c gives the order of its passes.
//
// A moving cell has a velocity, and pressure is solved on blocks of 4 x 4 cells, which are the air's. To all of this,
// whatever is neither moving nor airy is solid: wall, resting sand, a sleeping lake.
// A tile is a segment of a row of blocks: 64 x 4 cells, or 16 blocks.
#pragma once
#include "sand/air.h"
#include "simd/mask.h"

enum {
    SL_SPEED_SHIFT = 10,
    SL_ONE_CELL = 1 << SL_SPEED_SHIFT, // the velocity of one cell a step
    SL_GRAVITY = SL_ONE_CELL / 16,
    SL_BARELY_MOVING = 1, // a cell is moving if its vy is not 0, so this stands in for that
    SL_TILE_ROWS = SL_AIR_SIDE,
    SL_TILE_BLOCKS = SL_AIR_SEGMENT,
    SL_REACH_CELLS = 16, // further than a cell goes in a step
    SL_CALM_PERIOD = 16, // steps between looks at which bodies are calm
    SL_WATER_MASS = 8,
};

// Floats for each block, laid out as the air's fields. They are 0 outside the tiles that are `measured`.
typedef enum SlBlockField {
    // These last from step to step.
    SL_BLOCK_PRESSURE,
    SL_BLOCK_VX, // the mean of its moving cells, in cells a step
    SL_BLOCK_VY,
    SL_LASTING_BLOCK_FIELDS,
    // Of its pooled cells.
    SL_BLOCK_COUNT = SL_LASTING_BLOCK_FIELDS,
    SL_BLOCK_ROOM,    // the cells of its main part
    SL_BLOCK_FILL,    // count / room. From a half on, the block is liquid
    SL_BLOCK_MASS,    // times 8
    SL_BLOCK_TEARING, // the pressure at which it comes apart: 0 for grains, and a suction for liquids
    // Each of the rest is a pair, for across and for down.
    SL_BLOCK_MOMENTUM, // times 8
    // The parts of those two that count toward its right or bottom face; the others count toward the opposite one.
    SL_BLOCK_FAR_MASS = SL_BLOCK_MOMENTUM + 2,
    SL_BLOCK_FAR_MOMENTUM = SL_BLOCK_FAR_MASS + 2,
    // Of that face.
    SL_FACE_APERTURE = SL_BLOCK_FAR_MOMENTUM + 2, // in cells; 0 if it is shut
    SL_FACE_FLOW = SL_FACE_APERTURE + 2,          // its velocity, before the pressure acts
    SL_FACE_EASE = SL_FACE_FLOW + 2,              // 1 / density; 0 unless it is open and beside a liquid block
    SL_BLOCK_FIELDS = SL_FACE_EASE + 2,
} SlBlockField;

enum { SL_ACROSS, SL_DOWN };

static const float SL_MOST_PRESSURE = 1e5F, SL_LEAST_PRESSURE = 1e-6F; // in size; less becomes 0

static const float SL_PIPE_SUCTION = -2; // 128 rows of water

// The pressure's equations for the blocks of one colour of a chessboard, in two tiles side by side.
typedef struct SlEquations {
    float source[SL_TILE_BLOCKS], left[SL_TILE_BLOCKS], right[SL_TILE_BLOCKS], up[SL_TILE_BLOCKS], down[SL_TILE_BLOCKS];
    float least[SL_TILE_BLOCKS];
} SlEquations;

// A segment's cells, in this step.
typedef struct SlOccupancy {
    SlMask open;   // not solid
    SlMask moving; // bubbles too
    SlMask pooled; // moving, and in its block's main part, where the pressure acts. The others fly free
    // These are 0 between steps.
    SlMask bubbles; // gas under liquid, which moves with it
    SlMask waking;  // where a sleeping body is to wake from
    SlMask crowded; // the foot of a column that has more arrivals than room
    SlMask evicted; // a cell that left here has landed on gas
} SlOccupancy;

// In steps. They last, and are 0 in a tile where nothing moves.
typedef struct SlTileAges {
    uint16_t undisturbed, calm;
} SlTileAges;

// The least and the greatest of a tile's moves across.
typedef struct SlShiftRange {
    int16_t least, most;
} SlShiftRange;

// One bit for each tile of a row.
typedef struct SlTileRow {
    uint64_t active;                           // has a moving cell
    uint64_t at_left, at_right;                // has one within reach of that edge
    uint64_t region;                           // within reach of one. Nothing moves beyond the region
    uint64_t measured;                         // active, or owns a face of an active tile
    uint64_t was_measured;                     // in the last step
    uint64_t liquid;                           // has a liquid block
    uint64_t unpressed;                        // has one on a floor with no pressure yet
    uint64_t disturbed;                        // from outside, since the last look at calm. It lasts
    uint64_t waking, rubble, crowded, evicted; // has any such cell
} SlTileRow;

// Bits of a cell's departure, whose high byte is its move across.
enum { SL_MOVER = 1, SL_BULK = 2, SL_FILLED = 4, SL_SHIFT_UNIT = 256 };
// Bits of the arrivals at a place.
enum {
    SL_ARRIVAL_COUNT = 63,
    SL_HOPS_LEFT = 64, // one arrival goes on to that neighbour
    SL_HOPS_RIGHT = 128,
    SL_BULK_ARRIVES = 256,
    SL_COVERED = 512, // a gap here is a stretch in the liquid, and not air
    SL_BLOCKED = 1024,
    SL_ON_GROUND = 2048, // they are stacked on something that reaches a floor
    SL_COLLIDES = 4096,
};

typedef struct SlMomentum {
    int rows, stride; // in blocks
    SlTileRow *tiles; // with a blank row above and below
    SlTileAges *ages; // for each tile
    SlShiftRange *shifts;
    SlOccupancy *occupancy;
    float *blocks[SL_BLOCK_FIELDS];
    int32_t *main_parts; // for each block: a bit for each cell of its largest open part, joined by sides
    // For each colour.
    SlEquations *equations[2];
    float *pressures[2];
    int pairs; // of tiles in a row of those, with a blank one

    // For each cell of the region, and undefined elsewhere.
    void *lifted[SL_PLANE_COUNT]; // the moving cells, while they are out of the grid
    int16_t *departures, *drops;  // a drop is a cell's move down, as a velocity
    int16_t *arrivals, *arriving_drops;
    int16_t *targets, *landings; // the rows that a place's lowest arrival aims for, and may have at the highest
    int32_t *origins;            // where the cell at a place came from

    int top, bottom;    // the rows of tiles that hold the region
    bool has_gas;       // in the region, other than bubbles
    uint64_t restacked; // the columns of tiles that the overflow changed
    int *stack;         // for the serial passes
    int stack_size;
    void *cleared, *scratch;
} SlMomentum;

bool sl_momentum_init(SlMomentum *momentum, int columns, int rows);
void sl_momentum_free(SlMomentum *momentum);
void sl_momentum_copy(SlMomentum *fresh, const SlMomentum *from); // into a new one of the same size
// Checks what lasts, once it has been loaded. Returns false if any is impossible.
bool sl_momentum_accept(SlMomentum *momentum, uint64_t all_segments);
bool sl_currents_are_still(const SlMomentum *momentum);
// Forgets what the last step's survey found.
void sl_begin_survey(SlMomentum *momentum);
// Finds the region from the active tiles, and wakes it.
void sl_plan_region(SlSand *sand);
// Sends arrivals back toward where they came from, until every column has room for its own.
void sl_resolve_overflow(SlSand *sand);
// Puts to sleep the bodies that have been calm for long enough.
void sl_calm_bodies(SlSand *sand);
// Whether a step would do nothing here.
bool sl_momentum_is_idle(const SlMomentum *momentum);

// The index of a tile, and of its first block.
static inline int sl_tile_at(const SlMomentum *momentum, int row, int segment)
{
    return row * (momentum->stride / SL_TILE_BLOCKS) + segment;
}
static inline int sl_block_at(const SlMomentum *momentum, int row, int segment)
{
    return row * momentum->stride + segment * SL_TILE_BLOCKS;
}
