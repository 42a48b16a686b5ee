/* A pathway is one way to draw one kind. For each kind, the viewport takes the pathway of highest
 * priority that the device supports and that starts. Pathways never see the world. */
#ifndef DRAWLANE_PATHWAY_H
#define DRAWLANE_PATHWAY_H

#include <drawlane/instance.h>
#include <drawlane/kind.h>
#include <drawlane/view.h>

DRL_BEGIN_API

/* Elements of an array that may have changed since `prepare` last succeeded. */
typedef struct drl_change_list {
    const drl_range *ranges;
    uint32_t count;
} drl_change_list;

enum {
    DRL_CELL_SIZE = 64
};

/* The bounds of some proxies, in the world. Entry n is element n % DRL_CELL_SIZE of cell
 * n / DRL_CELL_SIZE. */
typedef struct drl_cell {
    float spheres[4]
                 [DRL_CELL_SIZE]; /* X, Y, Z and radius, which is not a number if it is nowhere */
    uint32_t slots[DRL_CELL_SIZE];
} drl_cell;

/* All proxies of a kind. A proxy keeps its slot for life, so a copy on the device needs only the
 * changed ones. */
typedef struct drl_proxies {
    const unsigned char *parameters;
    uint32_t parameter_size; /* bytes, rounded up to a multiple of 16 */
    uint32_t slot_count;     /* free slots included */
    uint32_t page_size;      /* as many slots as one of the device's buffers has room for */
    drl_change_list moved;
    drl_change_list described;

    /* For a pathway that culls for itself. */
    const drl_cell *cells;
    uint32_t cell_count;
    drl_change_list changed_cells;

    /* Exactly the slots that have lost a proxy, and those that have gained one, since `prepare`
     * last succeeded. A slot that has been reused is in both. At first, all proxies are added. */
    drl_change_list removed;
    drl_change_list added;

    const struct drl_kind_state *kind; /* private */

    /* From `prepare` on: one for each slot, or NULL if no proxy of the kind has ever had any. The
     * slots whose data has changed are in `described`. */
    const drl_instance_data *instances;
    uint32_t look_count; /* how many different looks the proxies have */
} drl_proxies;

/* Its entity's world matrix. This and the next two last for the frame. */
const drl_affine *drl_proxy_placement(const drl_proxies *proxies, uint32_t slot);

/* What the kind's `describe` wrote. */
static inline const void *drl_proxy_parameters(const drl_proxies *proxies, uint32_t slot) {
    return proxies->parameters + (size_t)slot * proxies->parameter_size;
}

/* What the kind put in drl_proxy_reserve, or NULL. */
const void *drl_proxy_data(const drl_proxies *proxies, uint32_t slot);

/* The entity's drl_instance_data, or zeros. An emitted proxy has that of the proxy it stands for.
 */
drl_instance_data drl_proxy_instance(const drl_proxies *proxies, uint32_t slot);

/* A mesh with DRL_BLEND_ALPHA that may be solid in places comes in two batches, so that it hides
 * its own inside. A fragment is solid from this alpha up. */
#define DRL_SOLID_ALPHA 0.995f

typedef enum drl_alpha_split {
    DRL_SPLIT_NONE,  /* all fragments */
    DRL_SPLIT_SOLID, /* the solid ones, which write depth */
    DRL_SPLIT_REST,  /* the others */
    /* For a flat mesh, which DRL_SPLIT_NONE then draws: only the solid fragments' depth, a little
     * farther away, so that layers in one plane keep their order. */
    DRL_SPLIT_DEPTH,
} drl_alpha_split;

/* How large things look in a view, for levels of detail: see drl_detail_size. */
typedef struct drl_detail_view {
    vec3s eye;
    float half_height; /* of the view: at a distance of 1, unless it is orthographic */
    bool is_orthographic;
} drl_detail_view;

/* The size that a drl_mesh_part's `min_size` and `max_size` are compared with. It goes by distance
 * and not by depth, so turning the camera does not change it. */
float drl_detail_size(const drl_detail_view *view, drl_sphere bounds);

/* Visible proxies that can be drawn at once, in the order of `slots`. Its assets all exist. */
typedef struct drl_batch {
    drl_kind kind;
    drl_look look; /* with the material and the blend that hold for this part */
    uint32_t part;
    /* For kinds that draw meshes: that part or, where the look has no mesh, emitted geometry. */
    const drl_mesh_part *geometry;
    bool is_mirrored; /* the placements turn front faces into back faces */
    const uint32_t *slots;
    uint32_t count;

    /* The slots all lie in one page. An item is a slot, counted from the start of that page, plus
     * the number of its texture shifted by DRL_ITEM_TEXTURE_SHIFT. */
    uint32_t page;
    const uint32_t *items;
    /* For a pathway that mixes textures: if there are two or more, they stand in for the look's. */
    const drl_sampled_texture *textures;
    uint32_t texture_count;

    /* For a pathway that culls for itself, an opaque batch may come with no slots or items. It then
     * has `count` entries that may be in view, as ranges that each lie within a cell, and the six
     * planes, as (inward normal, distance), that their spheres must touch. */
    const drl_range *candidates;
    uint32_t candidate_count;
    const float (*planes)[4];

    drl_alpha_split split; /* DRL_SPLIT_NONE, unless the pathway `splits_alpha` */
    const drl_pass *pass;  /* that will draw it; NULL in `emit` */
    /* It is opaque and depth-tested, so it may be drawn in any order among the neighbours in its
     * pass that also have this flag. */
    bool is_unordered;
    /* With `candidates`, for a pathway that `chooses_levels`: only the entries whose size in this
     * view suits the part are drawn. */
    const drl_detail_view *detail_view;
} drl_batch;

enum {
    DRL_ITEM_TEXTURE_SHIFT = 29
};

/* Lasts from `start` to `stop`. */
typedef struct drl_pathway_context {
    drl_device *device;
    const drl_assets *assets;
    const drl_proxies *proxies; /* in a frame */
    /* From `prepare` on: all that the frame will draw. `draw` is given elements of this array. */
    const drl_batch *batches;
    uint32_t batch_count;
    void *state; /* `state_size` bytes, zeroed before `start` */
    void *user;
} drl_pathway_context;

/* Takes what a portable pathway draws in place of its own kind. Lasts for the call of `emit`. */
typedef struct drl_emitter drl_emitter;

/* Draws a component of another kind, as if an entity had it there, in this pass alone. `geometry`
 * may be NULL; otherwise it is drawn in place of the component's mesh. All is copied.
 * The last argument points to the component. */
#define drl_draw_as(emitter, placement, geometry, T, ...)                                          \
    drl_draw_as_untyped(emitter, placement, geometry, DRL_TYPE(T),                                 \
                        DRL_DETAIL_POINTER_TO(T, __VA_ARGS__))
drl_result drl_draw_as_untyped(drl_emitter *emitter, const drl_affine *placement,
                               const drl_mesh_part *geometry, const drl_type *type,
                               const void *component);

/* Room for `count` values that lasts for the frame and is not zeroed, or NULL. */
#define drl_emitter_new(emitter, T, count)                                                         \
    ((T *)drl_emitter_allocate(emitter, count, sizeof(T))) /* NOLINT(bugprone-macro-parentheses)   \
                                                            */
void *drl_emitter_allocate(drl_emitter *emitter, size_t count, size_t element_size);

/* The pass that is being built. Its uniforms are a drl_pass_uniforms. */
const drl_pass *drl_emitter_pass(const drl_emitter *emitter);

/* Customary priorities. Among equals, the pathway added last wins. */
enum {
    DRL_PRIORITY_PORTABLE = 0,
    DRL_PRIORITY_NATIVE = 100,
    DRL_PRIORITY_SPECIALIZED = 200,
};

/* Its strings are copied. Functions that fail say why through drl_fail. */
typedef struct drl_pathway_desc {
    size_t size; /* sizeof(drl_pathway_desc); zero means the same */
    /* A `*` stands for each backend's name, as in "ring.*.instanced": one pathway is then added for
     * each of the viewport's backends, and gives way to a later one of its name. */
    const char *name;
    drl_kind kind;
    const char *backend; /* the name of the one that it belongs to, or NULL for any */
    drl_capabilities needs;
    int32_t priority;
    bool is_for_hardware; /* on a software device, it ranks just above the portable ones */
    bool culls_itself;    /* it takes candidates for looks that many proxies share: see drl_batch */
    bool mixes_textures;  /* its batches may have up to six */
    size_t state_size;
    void *user;

    /* Optional. If `start` fails, the next pathway is tried; but if memory ran out or the device
     * was lost, the frame fails, and it is started again for the next. `stop` follows every
     * `start`, failed or not. */
    drl_result (*start)(const drl_pathway_context *context);
    void (*stop)(const drl_pathway_context *context);

    /* A portable pathway has this, and none of the three after it. It turns a batch into simpler
     * kinds, for each pass in which the batch is visible. */
    drl_result (*emit)(const drl_pathway_context *context, const drl_batch *batch,
                       drl_emitter *emitter);

    /* Optional. `prepare` runs before the first pass, in each frame that has batches of the kind.
     * With `compute`, both also run while the kind has proxies and none is visible, and once after
     * the last has gone. The compute pass comes first, and its uniforms have only the time. */
    drl_result (*prepare)(const drl_pathway_context *context);
    drl_result (*compute)(const drl_pathway_context *context);
    /* Inside a pass, whose uniforms are a drl_pass_uniforms. Called for each batch, in order. */
    drl_result (*draw)(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch);

    /* It draws with whichever material the batch's look has. A draw list with a material of its own
     * passes that on to what other portable pathways emit, and leaves out other pathways. */
    bool takes_materials;

    /* Optional. False makes the pathway count as having no `compute` in this frame, which may save
     * the compute pass. Called before `prepare`: use only `batches`, `state` and `user`. */
    bool (*needs_compute)(const drl_pathway_context *context);

    /* It follows a batch's `split`, as do drl_packet_for with a shader that calls drl_write_color,
     * and whatever a portable pathway emits. */
    bool splits_alpha;

    /* With `culls_itself`: it also takes candidates for meshes that have levels of detail. */
    bool chooses_levels;

    /* Optional: uploads the assets of a look that may not be in view yet. The batch has no proxies.
     * It is called for each part of a look that is new or has an edited material, as the upload
     * budget allows, and after a `prepare` in the same frame. A failure does not fail the frame. */
    drl_result (*preload)(const drl_pathway_context *context, const drl_batch *batch);
    /* Optional, and asked after each `prepare`: true if the pathway now keeps assets in another
     * form, so that every look must be preloaded again. */
    bool (*must_preload_again)(const drl_pathway_context *context);
} drl_pathway_desc;

/* May be called between any two frames: the kind's pathway is then chosen again. */
drl_result drl_pathway_add(drl_viewport *viewport, const drl_pathway_desc *desc);

/* Takes that pathway for its kind, whatever its priority, or fails with the reason and changes
 * nothing. On a backend that cannot run it, the choice is by priority again. NULL ends all forcing.
 */
drl_result drl_pathway_force(drl_viewport *viewport, const char *name);

typedef enum drl_pathway_status {
    DRL_PATHWAY_CHOSEN,
    DRL_PATHWAY_AVAILABLE,
    DRL_PATHWAY_UNSUPPORTED, /* by this backend or device, or it failed to start */
} drl_pathway_status;

/* Its strings last as long as the viewport. */
typedef struct drl_pathway_info {
    const char *kind;
    const char *name;
    drl_pathway_status status;
    const char *reason;
} drl_pathway_info;

/* Lists the pathways: call it with 0, 1, 2 and so on, until it returns false. */
bool drl_pathway_at(drl_viewport *viewport, uint32_t index, drl_pathway_info *info);

DRL_END_API

#endif
