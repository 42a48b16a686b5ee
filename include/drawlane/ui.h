/* Menus and displays, in immediate mode: say in each frame what there is, and hear what was done.
 *
 *     drl_ui_panel(ui, &(drl_ui_box){.anchor = DRL_ANCHOR_CENTER, .is_menu = true});
 *     drl_ui_heading(ui, "Paused");
 *     drl_ui_slider(ui, "Volume", &volume, 0, 1);
 *     if (drl_ui_button(ui, "Resume"))
 *         drl_game_state_pop(app);
 *     drl_ui_end(ui);
 *
 * Call these from a game state's `update` or from an exclusive system, outside the fixed update.
 * Strings are copied. A widget is known from frame to frame by its label, within its named box,
 * so keep what changes in each frame out of a control's label.
 * Lengths are in units: pixels times the display's scale, unless drl_ui_fit has been called. */
#ifndef DRAWLANE_UI_H
#define DRAWLANE_UI_H

#include <drawlane/text.h>

DRL_BEGIN_API

typedef struct drl_ui drl_ui;

typedef enum drl_anchor {
    DRL_ANCHOR_TOP_LEFT,
    DRL_ANCHOR_TOP,
    DRL_ANCHOR_TOP_RIGHT,
    DRL_ANCHOR_LEFT,
    DRL_ANCHOR_CENTER,
    DRL_ANCHOR_RIGHT,
    DRL_ANCHOR_BOTTOM_LEFT,
    DRL_ANCHOR_BOTTOM,
    DRL_ANCHOR_BOTTOM_RIGHT,
} drl_anchor;

/* A width or a height that takes a share of the room that its neighbours leave. */
#define DRL_UI_FILL (-1.0f)

/* What does not fit a box is clipped, and scrolls up and down. */
typedef struct drl_ui_box {
    const char *name; /* tells its widgets from others with the same labels */
    float width; /* 0 fits what is in it, as far as the picture has room: to shut a box, skip it */
    float height;
    /* Takes the arrows, Tab, Enter, Space, Page Up and Page Down, and a gamepad's cross, left
     * stick, bumpers and A. It gets the focus as it appears. */
    bool is_menu;

    /* For an outermost box: its place in the picture, and a shift from there, with +Y down. */
    drl_anchor anchor;
    vec2s offset;
} drl_ui_box;

/* Each begins a box, which drl_ui_end ends. `box` may be NULL. A panel is a column with a
 * background, and takes the clicks and the wheel that fall on it. */
void drl_ui_panel(drl_ui *ui, const drl_ui_box *box);
void drl_ui_column(drl_ui *ui, const drl_ui_box *box);
void drl_ui_row(drl_ui *ui, const drl_ui_box *box);
void drl_ui_end(drl_ui *ui);

/* Text wraps at the width that it is given. */
void drl_ui_label(drl_ui *ui, const char *format, ...) DRL_PRINTF(2);
void drl_ui_heading(drl_ui *ui, const char *format, ...) DRL_PRINTF(2);

/* The whole texture, stretched to that size. */
void drl_ui_image(drl_ui *ui, drl_texture texture, float width, float height);

/* Filled by `fraction`, from 0 to 1, in the style's accent. */
void drl_ui_bar(drl_ui *ui, const char *label, float fraction);

/* Whether it was clicked or activated since the last frame. */
bool drl_ui_button(drl_ui *ui, const char *label);

/* These two change the value, and return whether they did. */
bool drl_ui_check_box(drl_ui *ui, const char *label, bool *is_on);
bool drl_ui_slider(drl_ui *ui, const char *label, float *value, float least, float most);

/* Gives the focus to the next control, if that is in a menu: for coming back to where one was. */
void drl_ui_focus_next(drl_ui *ui);

typedef struct drl_ui_style {
    drl_font font;
    float text_size; /* widgets are as large as suits it */
    float heading_size;
    drl_align align; /* of text and images */
    float padding;   /* within a panel, and around the picture's edge */
    float spacing;   /* between neighbours */
    drl_color text;
    drl_color accent; /* headings, the focus, and what is filled in */
    drl_color panel;
    drl_color widget;
} drl_ui_style;

/* To read or change. A change holds for what follows, to the end of the box that it is made in;
 * outside any, it holds for good. A box itself has the style that its first widget finds. */
drl_ui_style *drl_ui_current_style(drl_ui *ui);

/* Scales units so that an area of this size just fits the picture. Zero undoes it. */
void drl_ui_fit(drl_ui *ui, drl_size area);

DRL_END_API

#endif
