// Everything that the window shows and does besides drawing the world: events in, actions and quads out.
// No OpenGL, no files, no clock.
#pragma once
#include "base/message.h"
#include "containers/array.h"
#include "frame/frame.h"
#include "input/event.h"
#include "render/camera.h"
#include "render/quads.h"
#include "run/request.h"
#include "run/status.h"

typedef struct SlStudio SlStudio;

typedef struct SlGalleryEntry {
    char name[64], description[160];
    bool has_picture;
} SlGalleryEntry;

typedef struct SlStudioDesc {
    float scale;                   // screen pixels for each point
    const SlGalleryEntry *gallery; // must outlive the studio
    int gallery_count;
    uint64_t seed; // for generating and mutating rules
} SlStudioDesc;

// How things stand when an event comes.
typedef struct SlScene {
    int width, height; // of the window
    double now;
    SlStatus status;
    const SlFrame *frame;
    const char *name; // of the recipe or the recording
    float usual_glow; // of a look that leaves it to the renderer
    bool is_fullscreen;
} SlScene;

typedef enum SlActionKind {
    SL_ACTION_REQUEST,    // request
    SL_ACTION_CONTROL,    // control and argument, for those that the studio cannot carry out itself
    SL_ACTION_SET_SPEED,  // speed
    SL_ACTION_OPEN,       // argument: a gallery entry
    SL_ACTION_PASTE_TEXT, // answer with sl_studio_type
} SlActionKind;

typedef struct SlAction {
    SlActionKind kind;
    SlRequest request; // whoever takes the action releases its recipe
    SlControl control;
    int argument;
    double speed;
} SlAction;

typedef struct SlPicturePlace {
    int entry; // of the gallery
    SlRect rect, clip;
} SlPicturePlace;
typedef SL_ARRAY(SlPicturePlace) SlPicturePlaces;

// What to draw, in this order.
typedef struct SlDrawList {
    SlCamera camera; // the world's view, at the lower left of the window
    SlLook look;
    // The docked controls fill the window above and to the right of the view, and seldom change.
    // They lie on SL_COLOR_PANEL.
    SlPicturePlaces pictures;
    SlQuads docked;
    SlQuads floating; // anywhere, over all the rest
} SlDrawList;

SlStudio *sl_studio_create(const SlStudioDesc *desc, SlError *err);
void sl_studio_destroy(SlStudio *studio); // Accepts NULL.

void sl_studio_handle(SlStudio *studio, const SlEvent *event, const SlScene *scene);
// Take them all, and carry them out, before the next event.
bool sl_studio_take_action(SlStudio *studio, SlAction *action);
// Valid after a tick, until the next event.
const SlDrawList *sl_studio_draw_list(const SlStudio *studio);
// Whether frames must hold their particles in host arrays.
bool sl_studio_needs_particles(const SlStudio *studio);

// Puts text into the field that is being typed in.
void sl_studio_type(SlStudio *studio, const char *text);
// Shows a message for a while.
void sl_studio_notify(SlStudio *studio, SlMessage message);
// Shows an error until it is dismissed, or replaced by another or by NULL.
void sl_studio_show_problem(SlStudio *studio, const char *text);
// The recipe in force, with the edits that have yet to show in the frame. Valid until the next event.
const SlRecipe *sl_studio_recipe(const SlStudio *studio, const SlFrame *frame);
// Puts a recipe in force as one step of the history.
void sl_studio_adopt(SlStudio *studio, const SlRecipe *recipe, bool restart);
