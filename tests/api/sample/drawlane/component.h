#include <drawlane/detail/wiring.h>
