/* The keyboard and the mouse, as they stand in this frame. */
#ifndef DRAWLANE_INPUT_H
#define DRAWLANE_INPUT_H

#include <drawlane/math.h>

DRL_BEGIN_API

typedef struct drl_input drl_input;

/* Places on the keyboard, named as on a US layout. Letters, digits and F keys are in order. */
typedef enum drl_key {
    DRL_KEY_NONE,
    DRL_KEY_A,
    DRL_KEY_B,
    DRL_KEY_C,
    DRL_KEY_D,
    DRL_KEY_E,
    DRL_KEY_F,
    DRL_KEY_G,
    DRL_KEY_H,
    DRL_KEY_I,
    DRL_KEY_J,
    DRL_KEY_K,
    DRL_KEY_L,
    DRL_KEY_M,
    DRL_KEY_N,
    DRL_KEY_O,
    DRL_KEY_P,
    DRL_KEY_Q,
    DRL_KEY_R,
    DRL_KEY_S,
    DRL_KEY_T,
    DRL_KEY_U,
    DRL_KEY_V,
    DRL_KEY_W,
    DRL_KEY_X,
    DRL_KEY_Y,
    DRL_KEY_Z,
    DRL_KEY_0,
    DRL_KEY_1,
    DRL_KEY_2,
    DRL_KEY_3,
    DRL_KEY_4,
    DRL_KEY_5,
    DRL_KEY_6,
    DRL_KEY_7,
    DRL_KEY_8,
    DRL_KEY_9,
    DRL_KEY_F1,
    DRL_KEY_F2,
    DRL_KEY_F3,
    DRL_KEY_F4,
    DRL_KEY_F5,
    DRL_KEY_F6,
    DRL_KEY_F7,
    DRL_KEY_F8,
    DRL_KEY_F9,
    DRL_KEY_F10,
    DRL_KEY_F11,
    DRL_KEY_F12,
    DRL_KEY_SPACE,
    DRL_KEY_ENTER,
    DRL_KEY_ESCAPE,
    DRL_KEY_TAB,
    DRL_KEY_BACKSPACE,
    DRL_KEY_INSERT,
    DRL_KEY_DELETE,
    DRL_KEY_HOME,
    DRL_KEY_END,
    DRL_KEY_PAGE_UP,
    DRL_KEY_PAGE_DOWN,
    DRL_KEY_LEFT,
    DRL_KEY_RIGHT,
    DRL_KEY_UP,
    DRL_KEY_DOWN,
    DRL_KEY_LEFT_SHIFT,
    DRL_KEY_RIGHT_SHIFT,
    DRL_KEY_LEFT_CONTROL,
    DRL_KEY_RIGHT_CONTROL,
    DRL_KEY_LEFT_ALT,
    DRL_KEY_RIGHT_ALT,
    DRL_KEY_LEFT_SUPER,
    DRL_KEY_RIGHT_SUPER,
    DRL_KEY_CAPS_LOCK,
    DRL_KEY_PAUSE,
    DRL_KEY_PRINT_SCREEN,
    DRL_KEY_MINUS,
    DRL_KEY_EQUAL,
    DRL_KEY_COMMA,
    DRL_KEY_PERIOD,
    DRL_KEY_SLASH,
    DRL_KEY_BACKSLASH,
    DRL_KEY_SEMICOLON,
    DRL_KEY_APOSTROPHE,
    DRL_KEY_GRAVE_ACCENT,
    DRL_KEY_LEFT_BRACKET,
    DRL_KEY_RIGHT_BRACKET,
    DRL_KEY_PAD_0,
    DRL_KEY_PAD_1,
    DRL_KEY_PAD_2,
    DRL_KEY_PAD_3,
    DRL_KEY_PAD_4,
    DRL_KEY_PAD_5,
    DRL_KEY_PAD_6,
    DRL_KEY_PAD_7,
    DRL_KEY_PAD_8,
    DRL_KEY_PAD_9,
    DRL_KEY_PAD_DECIMAL,
    DRL_KEY_PAD_DIVIDE,
    DRL_KEY_PAD_MULTIPLY,
    DRL_KEY_PAD_SUBTRACT,
    DRL_KEY_PAD_ADD,
    DRL_KEY_PAD_ENTER,
    DRL_KEY_COUNT,
} drl_key;

typedef enum drl_mouse_button {
    DRL_MOUSE_LEFT,
    DRL_MOUSE_RIGHT,
    DRL_MOUSE_MIDDLE,
    DRL_MOUSE_BACK,
    DRL_MOUSE_FORWARD,
    DRL_MOUSE_BUTTON_COUNT,
} drl_mouse_button;

/* Whether it is held now. Nothing is held once the window has lost the focus. */
bool drl_key_down(const drl_input *input, drl_key key);
bool drl_mouse_down(const drl_input *input, drl_mouse_button button);

/* Whether it went down since the last frame, even if it is up again. */
bool drl_key_pressed(const drl_input *input, drl_key key);
bool drl_mouse_pressed(const drl_input *input, drl_mouse_button button);

/* In pixels of the picture, from its top left. A drag may take it outside. */
vec2s drl_mouse_position(const drl_input *input);

/* In pixels, since the last frame. */
vec2s drl_mouse_movement(const drl_input *input);

/* In notches of the wheel, since the last frame. +Y is away from the user. */
vec2s drl_mouse_scroll(const drl_input *input);

DRL_END_API

#endif
