// The window host's state, and the parts that work on it. Only the files of this folder include this.
#pragma once
#include "window/exporter.h"
#include "window/host.h"
#include "window/picture.h"
#include "window/recipe_watch.h"
#include "window/window.h"
#include "window/world_files.h"

typedef struct SlWindowHost {
    SlHost host;
    SlWindowHostDesc desc;
    SlWindow *system;
    SlPicture picture;
    SlGallery gallery;
    SlStudio *studio;
    SlRecipeWatch watch;
    SlExporter exporter;
    SlWorldFiles files;
    SlWorldFile file; // of the world in force
    SlPath name, worlds_folder;
    SlPath recording;        // to add to the recent files once it is written; or empty
    SlPath saving_as;        // until that is written; or empty
    SlWorldFile before_save; // to go back to if it is not
    bool was_replay, wants_screenshot, quits;
} SlWindowHost;

// host.c
SlMessage sl_summarise(SlSeverity severity, const char *heading, const char *path, const SlBuffer *messages);

// host_files.c
void sl_host_set_title(SlWindowHost *window);
void sl_host_turn_to(SlWindowHost *window, const SlRecipe *recipe);
void sl_host_follow_world(SlWindowHost *window, const SlScene *scene);
void sl_host_open_file(SlWindowHost *window, const SlScene *scene, const char *path);
void sl_host_follow_saves(SlWindowHost *window, SlSession *session);
void sl_host_follow_recording(SlWindowHost *window, SlSession *session); // NULL once it has ended
void sl_host_save(SlWindowHost *window, SlSession *session, const SlScene *scene, SlPath path);

// host_clipboard.c
void sl_host_copy_recipe(SlWindowHost *window, const SlFrame *frame, bool only_rules);
bool sl_starts_alike(const SlFrame *frame, const SlRecipe *pasted);
void sl_host_copy_stamp(SlWindowHost *window);
void sl_host_paste(SlWindowHost *window, const SlFrame *frame);
void sl_host_paste_text(SlWindowHost *window);
