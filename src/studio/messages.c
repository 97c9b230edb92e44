// Notices and errors at the foot of the view, and tooltips.
#include "studio/state.h"
#include "text/words.h"
#include <math.h>
#include <string.h>

enum { WIDEST_TOAST = 520, TALLEST_TOAST = 200, WIDEST_TOOLTIP = 260, TEXT_INSET = 7, MARK_WIDTH = 14 };
static const double NOTICE_SECONDS = 5, ERROR_SECONDS = 12, TOOLTIP_DELAY = 0.35;

static SlToast make_toast(SlMessage message)
{
    sl_text_make_printable(message.text, true);
    return (SlToast){.message = message};
}

void sl_studio_notify(SlStudio *studio, SlMessage message)
{
    const SlToast toast = make_toast(message);
    if (strcmp(studio->toasts[0].message.text, toast.message.text) != 0) {
        memmove(&studio->toasts[1], &studio->toasts[0], (SL_MAX_TOASTS - 1) * sizeof toast);
    }
    studio->toasts[0] = toast;
}

void sl_studio_show_problem(SlStudio *studio, const char *text)
{
    studio->problem = make_toast(sl_message(SL_MESSAGE_REFUSAL, "%s", text ? text : ""));
}

// Draws at the foot of `room`, and takes that much off it.
static void draw_toast(SlUi *ui, SlRect *room, const SlToast *toast)
{
    const float margins = MARK_WIDTH + 2 * SL_PADDING;
    SlRect text = {
        0, 0, fminf(sl_text_width(ui, SL_TEXT_BODY, toast->message.text), fminf(room->width, WIDEST_TOAST) - margins),
        TALLEST_TOAST};
    text.height = sl_paragraph_height(ui, text, SL_TEXT_BODY, toast->message.text);
    const float height = text.height + 2 * TEXT_INSET;
    const SlRect card = sl_rect_centered((SlRect){room->x, room->y + room->height - height, room->width, height},
                                         text.width + margins, height);
    room->height -= height + SL_GAP;

    sl_card(ui, card);
    if (sl_message_is_error(&toast->message)) { sl_draw_outline(ui, card, SL_CORNER + 2, 1, SL_COLOR_ERROR); }
    const SlVector mark = {card.x + SL_PADDING + 3, card.y + TEXT_INSET + 7.5F};
    sl_draw_circle(ui, mark, 3, 0, sl_message_is_error(&toast->message) ? SL_COLOR_ERROR : SL_COLOR_ACCENT);
    text.x = card.x + SL_PADDING + MARK_WIDTH;
    text.y = card.y + TEXT_INSET;
    sl_draw_paragraph(ui, text, SL_TEXT_BODY, SL_COLOR_TEXT, toast->message.text);
}

// With the toolbar hidden, these are the only signs of either.
static void draw_badges(SlStudio *studio)
{
    const SlStatus *status = &studio->scene.status;
    SlRect row = {SL_PADDING, SL_PADDING, studio->window.width, SL_ICON_SIZE};
    if (status->playback.paused) {
        sl_draw_icon(&studio->ui, sl_cut_left(&row, SL_ROW_HEIGHT), SL_ICON_PAUSE, SL_COLOR_ACCENT);
    }
    if (status->is_recording) {
        sl_draw_icon(&studio->ui, sl_cut_left(&row, SL_ROW_HEIGHT), SL_ICON_RECORD, SL_COLOR_ERROR);
    }
}

void sl_messages(SlStudio *studio)
{
    SlUi *ui = &studio->ui;
    SlRect room = sl_rect_inset(studio->view_rect.width < SL_PANEL_WIDTH ? studio->window : studio->view_rect,
                                SL_PADDING, SL_PADDING);
    if (!studio->shows_controls) { draw_badges(studio); }
    if (studio->problem.message.text[0]) { draw_toast(ui, &room, &studio->problem); }
    for (SlToast *toast = studio->toasts; toast < studio->toasts + SL_MAX_TOASTS; toast++) {
        if (toast->until == 0) {
            toast->until = ui->now + (sl_message_is_error(&toast->message) ? ERROR_SECONDS : NOTICE_SECONDS);
        }
        if (ui->now > toast->until) { toast->message.text[0] = '\0'; }
        if (toast->message.text[0] && (sl_message_is_error(&toast->message) || !studio->shows_help)) {
            draw_toast(ui, &room, toast);
        }
    }
}

// Under its widget if there is room, and inside the window.
static SlRect place_tooltip(SlRect window, SlRect anchor, float width, float height)
{
    const float x = anchor.x + (anchor.width - width) / 2, below = anchor.y + anchor.height + SL_GAP;
    return (SlRect){SL_CLAMP(x, SL_GAP, window.width - width - SL_GAP),
                    below + height <= window.height ? below : anchor.y - SL_GAP - height, width, height};
}

void sl_tooltip(SlStudio *studio)
{
    SlUi *ui = &studio->ui;
    const SlTooltip *tip = &ui->tooltip;
    const bool is_up = tip->anchor.x == studio->tooltip_anchor.x && tip->anchor.y == studio->tooltip_anchor.y;
    if (!tip->text[0] || (!is_up && ui->now - ui->moved_at < TOOLTIP_DELAY)) {
        studio->tooltip_anchor = (SlRect){0};
        return;
    }
    studio->tooltip_anchor = tip->anchor;

    const float keys_width = sl_key_caps_width(ui, &tip->keys);
    SlRect text = {0, 0, fminf(sl_text_width(ui, SL_TEXT_SMALL, tip->text), WIDEST_TOOLTIP), TALLEST_TOAST};
    text.height = sl_paragraph_height(ui, text, SL_TEXT_SMALL, tip->text);
    const float width = text.width + (keys_width ? keys_width + TEXT_INSET : 0) + 2 * TEXT_INSET;
    const SlRect card = place_tooltip(studio->window, tip->anchor, width, text.height + 2 * TEXT_INSET);
    sl_card(ui, card);
    SlRect inside = sl_rect_inset(card, TEXT_INSET, TEXT_INSET);
    sl_draw_paragraph(ui, sl_cut_left(&inside, text.width), SL_TEXT_SMALL, SL_COLOR_TEXT, tip->text);
    sl_key_caps(ui, inside, &tip->keys, SL_COLOR_ACCENT);
}
