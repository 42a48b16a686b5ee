/* --save and --load. */
#include "demo/demo.h"

drl_result demo_load(demo_stage *stage) {
    return drl_fail(DRL_ERROR_UNSUPPORTED, "%s: scene files cannot be read yet", stage->load_path);
}

drl_result demo_save(const demo_stage *stage) {
    return drl_fail(DRL_ERROR_UNSUPPORTED, "%s: scene files cannot be written yet",
                    stage->save_path);
}
