// Everything that the window shows and does besides drawing the world: events in, actions and quads out.
// No OpenGL and no clock. It lists folders and keeps stamps, and leaves the files of worlds to the host.
#pragma once
#include "base/message.h"
#include "containers/array.h"
#include "frame/frame.h"
#include "input/event.h"
#include "render/camera.h"
#include "render/quads.h"
#include "run/export.h"
#include "run/request.h"
#include "run/status.h"

typedef struct SlStudio SlStudio;

typedef enum SlGalleryGroup {
    SL_GALLERY_YOURS,
    SL_GALLERY_KEPT,
    SL_GALLERY_HIGHLIGHTS, // from here on they came with the program
    SL_GALLERY_CREATURES,
    SL_GALLERY_MIXED,
    SL_GALLERY_PARTICLES,
    SL_GALLERY_MATTER,
    SL_GALLERY_GROUPS,
} SlGalleryGroup;

typedef struct SlGalleryEntry {
    char name[64], description[160];
    bool has_picture;
    SlGalleryGroup group;
    char path[sizeof(SlPath)];
} SlGalleryEntry;

typedef struct SlStudioDesc {
    float scale;               // screen pixels for each point
    const char *worlds_folder; // the user's, which need not exist yet; it must outlive the studio
    uint64_t seed;             // for generating and mutating rules
} SlStudioDesc;

// How things stand when an event comes.
typedef struct SlScene {
    int width, height; // of the window
    double now;
    SlStatus status;
    const SlFrame *frame;
    const char *name;              // of the recipe or the recording
    const char *path;              // that it was opened from or last saved to, or NULL
    const char *home;              // that Save may write to without asking, or NULL
    const SlGalleryEntry *gallery; // in the order of their groups
    int gallery_count;
    float usual_glow; // of a look that leaves it to the renderer
    bool is_fullscreen, is_exporting;
    float export_progress;
} SlScene;

typedef enum SlActionKind {
    SL_ACTION_REQUEST,      // request
    SL_ACTION_CONTROL,      // control and argument, for those that the studio cannot carry out itself
    SL_ACTION_SET_PLAYBACK, // playback
    SL_ACTION_EXPORT,       // export, of the replay
    SL_ACTION_CANCEL_EXPORT,
    SL_ACTION_OPEN_FILE,  // path
    SL_ACTION_SAVE,       // path, whose ending gives the format
    SL_ACTION_COPY_STAMP, // take it with sl_studio_write_stamp
    SL_ACTION_PASTE_TEXT, // answer with sl_studio_type
} SlActionKind;

typedef struct SlAction {
    SlActionKind kind;
    SlRequest request; // whoever takes the action releases it
    SlControl control;
    int argument;
    SlPlayback playback;
    SlExportPlan export; // its film is valid until the next event
    const char *path;    // valid until the next event
} SlAction;

typedef struct SlPicturePlace {
    int entry; // of the gallery
    SlRect rect, clip;
} SlPicturePlace;
typedef SL_ARRAY(SlPicturePlace) SlPicturePlaces;

// A dialog's inside, on SL_COLOR_PANEL. It is opaque and seldom changes.
typedef struct SlCardPlace {
    SlRect rect;
    int first, end; // the floating quads that draw it; equal where there is none
} SlCardPlace;

// What to draw, in this order.
typedef struct SlDrawList {
    SlCamera camera; // the world's view, at the lower left of the window
    SlLook look;
    // The docked controls fill the window above and to the right of the view, and seldom change.
    // They lie on SL_COLOR_PANEL.
    SlPicturePlaces pictures;
    SlQuads docked;
    SlQuads floating; // anywhere, over all the rest
    SlCardPlace card;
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
bool sl_studio_needs_temperatures(const SlStudio *studio);

// Puts text into the field that is being typed in.
void sl_studio_type(SlStudio *studio, const char *text);
// The cells that were copied, as text.
void sl_studio_write_stamp(const SlStudio *studio, SlBuffer *text);
// Puts such text in the user's hand. What is wrong with it goes to `messages`.
bool sl_studio_take_stamp(SlStudio *studio, const SlBuffer *text, const char *path, SlBuffer *messages);
// The keys that were set on a replay since its last video, if there are any.
bool sl_studio_unsaved_film(SlStudio *studio, SlExportPlan *plan);
// Shows a message for a while.
void sl_studio_notify(SlStudio *studio, SlMessage message);
// Shows an error until it is dismissed, or replaced by another or by NULL.
void sl_studio_show_problem(SlStudio *studio, const char *text);
// The recipe in force, with the edits that have yet to show in the frame. Valid until the next event.
const SlRecipe *sl_studio_recipe(const SlStudio *studio, const SlFrame *frame);
// Puts a recipe in force as one step of the history.
void sl_studio_adopt(SlStudio *studio, const SlRecipe *recipe, bool restart);
// The same for a saved world: a frame with an exact state.
void sl_studio_load(SlStudio *studio, const SlFrame *saved);
