// A studio with no window: tests send it events, read what it draws, and see the actions that come out.
#pragma once
#include "studio/studio.h"
#include "support/testing.h"
#include "world/world.h"

enum { RIG_MOST_ACTIONS = 16384, RIG_WIDTH = 800, RIG_HEIGHT = 600 };

typedef struct Rig {
    SlStudio *studio;
    SlScene scene;
    SlFrame *frame;
    SlAction actions[RIG_MOST_ACTIONS]; // since rig_forget
    int action_count;
    SlWorld *world; // that takes the commands and gives the frames, or NULL
    SlPath worlds_folder;
    bool holds_shift;
    bool lags; // what is sent does not reach the frame, as during a slow step
} Rig;

extern const char RIG_TWO_SPECIES[];

Rig *rig_open(const char *recipe_text, float scale); // the window is RIG_WIDTH x RIG_HEIGHT points
Rig *rig_open_live(const char *recipe_text);         // with a world
void rig_step(Rig *rig, int steps);
void rig_close(Rig *rig);
void rig_forget(Rig *rig);

void rig_send(Rig *rig, SlEvent event);
void rig_wait(Rig *rig, double seconds); // ticks at 60 a second
void rig_key(Rig *rig, SlKey key);
void rig_type(Rig *rig, const char *text); // ASCII, with a newline for Enter
void rig_pointer(Rig *rig, SlEventKind kind, SlPoint at);
void rig_wheel(Rig *rig, SlPoint at, float notches);
void rig_drag(Rig *rig, SlPoint from, SlPoint to);
void rig_click(Rig *rig, SlPoint at);
void rig_click_text(Rig *rig, const char *text); // scrolls the panel to it if need be

// Looks for text among the glyphs that are drawn. Positions are screen pixels.
bool rig_shows(Rig *rig, const char *text);
SlPoint rig_find(Rig *rig, const char *text);
SlPoint rig_scroll_to(Rig *rig, const char *text);
SlPoint rig_to_world(const Rig *rig, SlPoint screen);
SlPoint rig_to_screen(const Rig *rig, SlPoint world);

int rig_count(const Rig *rig, SlCommandKind kind);
const SlCommand *rig_last(const Rig *rig, SlCommandKind kind);
bool rig_asked_for(const Rig *rig, SlControl control);

static inline bool is_command(const SlAction *action)
{
    return action->kind == SL_ACTION_REQUEST && action->request.kind == SL_REQUEST_COMMAND;
}
