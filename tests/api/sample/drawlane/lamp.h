/* One of each sort of declaration, for tests/api/check-tool to change. */
#include <drawlane/detail/wiring.h>
#include <drawlane/socket.h>

#define DRL_MAX_LAMPS 8
#define DRL_LAMP_AT(lamps, index) (&(lamps)[index])
#define DRL_DEFAULTS_drl_lamp DRL_DEFAULTS(.power = 1.5f, .hue = DRL_HUE_GREEN)

typedef enum drl_hue {
    DRL_HUE_RED,
    DRL_HUE_GREEN,
    DRL_HUE_COUNT,
} drl_hue;

enum {
    DRL_WIRE_COUNT = 3,
    DRL_LABEL_SIZE = 16,
};

typedef struct drl_lamp {
    float power;
    float range;
    float filters[DRL_HUE_COUNT];
    struct {
        int x, y;
    } place;
    char labels[2][DRL_LABEL_SIZE];
    int cache; /* private */
    drl_hue hue;

    /* Private. */
    int age;
} drl_lamp;

typedef void drl_lamp_hook(drl_lamp *lamp);

extern const drl_lamp drl_candle;

int drl_lamp_light(drl_lamp *lamp, float seconds);
int drl_lamp_inline(void);
