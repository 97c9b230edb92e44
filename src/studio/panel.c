// The panel on the right, and its tabs.
#include "studio/state.h"

enum { TAB_BAR_HEIGHT = 50 };

typedef struct Tab {
    const char *name;
    SlIcon icon;
    bool needs_live_world;
    void (*fill)(SlStudio *studio, SlRect *column);
} Tab;

static const Tab tabs[SL_TAB_COUNT] = {
    [SL_TAB_GALLERY] = {"Gallery", SL_ICON_GALLERY, true, sl_gallery_tab},
    [SL_TAB_WORLD] = {"World", SL_ICON_WORLD, false, sl_world_tab},
    [SL_TAB_RULES] = {"Rules", SL_ICON_RULES, false, sl_rules_tab},
    [SL_TAB_LIFE] = {"Life", SL_ICON_CHAIN, false, sl_life_tab},
    [SL_TAB_BUILD] = {"Build", SL_ICON_BRUSH, true, sl_build_tab},
    [SL_TAB_LOOK] = {"Look", SL_ICON_LOOK, false, sl_look_tab},
};

// A replay has it in the place of the gallery.
static const Tab film_tab = {"Film", SL_ICON_FILM, false, sl_film_tab};

static const Tab *tab_at(const SlStudio *studio, int place)
{
    return place == SL_TAB_GALLERY && studio->scene.status.is_replay ? &film_tab : &tabs[place];
}

bool sl_shows_film(const SlStudio *studio)
{
    return studio->shows_controls && tab_at(studio, studio->tab) == &film_tab;
}

static void tab_bar(SlStudio *studio, SlRect row)
{
    for (int tab = 0; tab < SL_TAB_COUNT; tab++) {
        const bool disabled = tab_at(studio, tab)->needs_live_world && studio->scene.status.is_replay;
        const SlButton button = {tab_at(studio, tab)->name,
                                 tab_at(studio, tab)->icon,
                                 .chosen = tab == (int)studio->tab,
                                 .flat = true,
                                 .disabled = disabled,
                                 .tip = disabled ? "Take over the replay first" : NULL};
        if (sl_button(&studio->ui, sl_rect_inset(sl_rect_part(row, tab, SL_TAB_COUNT), -1, 0), button)) {
            studio->tab = (SlTab)tab;
        }
    }
}

void sl_show_tab(SlStudio *studio, SlTab tab)
{
    if (studio->tab != tab) { studio->scrolls[tab].offset = 0; }
    studio->tab = tab;
}

void sl_panel(SlStudio *studio, SlRect rect)
{
    SlUi *ui = &studio->ui;
    sl_draw_rect(ui, (SlRect){rect.x, rect.y, 1, rect.height}, 0, SL_COLOR_EDGE);
    sl_ui_begin_group(ui, SL_GROUP_TAB_BAR);
    tab_bar(studio, sl_rect_inset(sl_cut_top(&rect, TAB_BAR_HEIGHT), 6, 5));
    sl_draw_rect(ui, sl_cut_top(&rect, 1), 0, SL_COLOR_EDGE);
    sl_ui_begin_group(ui, SL_GROUP_TABS + (int)studio->tab);
    SlScroll *scroll = &studio->scrolls[studio->tab];
    SlRect column = sl_scroll_begin(ui, scroll, rect);
    tab_at(studio, studio->tab)->fill(studio, &column);
    ui->disabled = false;
    sl_scroll_end(ui, scroll, rect, column);
}
