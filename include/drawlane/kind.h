/* A kind is a drawable component type, with the function that turns a component into a proxy: the
 * viewport's own copy of what it needs to draw it. */
#ifndef DRAWLANE_KIND_H
#define DRAWLANE_KIND_H

#include <drawlane/view.h>
#include <drawlane/viewport.h>
#include <drawlane/visibility.h>

DRL_BEGIN_API

/* Belongs to one viewport. Zero is none. */
typedef struct drl_kind {
    uint32_t id;
} drl_kind;

/* What proxies must have in common to be drawn in one batch. */
typedef struct drl_look {
    drl_mesh mesh;         /* for kinds that draw meshes: each part makes its own batch */
    drl_material material; /* if set, it stands in for the materials of the mesh's parts */
    drl_sampled_texture texture;
    drl_blend blend;        /* used where no material holds */
    bool ignores_materials; /* of the mesh's parts */
    uint32_t variant;       /* means what the kind and its pathways agree on */
    bool is_on_screen; /* placed in pixels from the camera's top left, and drawn over the scene */
    /* With that: from the picture's top left, and drawn once, over all cameras or with none. */
    bool is_over_cameras;
} drl_look;

typedef struct drl_proxy {
    drl_look look;
    drl_visibility visibility; /* starts as layer 0, shown, with no shadow */
    /* In the entity's own space. Left at zero, those of the mesh. A radius of INFINITY is never
     * culled. */
    drl_sphere bounds;
    bool bounds_are_in_world;
    int32_t order; /* higher is drawn later: on the screen, and among blended things at one depth */
    void *parameters; /* `parameter_size` zeroed bytes to fill, for the kind's pathways */
    /* Why it cannot be drawn: it is then skipped, and reported once. The string is copied when
     * `describe` has returned. */
    const char *fault;
    drl_assets *assets;

    struct drl_proxy_store *store; /* private */

    float pixel_margin; /* how far it reaches past its bounds on the screen, as a thick line does */
} drl_proxy;

/* Room for what does not fit the parameters, such as a pose or a string, which pathways get from
 * drl_proxy_data. It is not zeroed, and keeps its bytes if it is asked for again. If it is NULL,
 * just return: the frame fails. */
void *drl_proxy_reserve(drl_proxy *proxy, size_t size);

/* One part of a proxy whose bounds a camera saw in the last frame. */
typedef struct drl_sighting {
    const drl_assets *assets;
    drl_look look;                 /* with the material and the blend that hold for this part */
    const drl_mesh_part *geometry; /* NULL unless the kind draws meshes */
    const void *parameters;
    const void *data; /* from drl_proxy_reserve, or NULL */
    drl_affine placement;
    const drl_pass_uniforms *view; /* with no lights */
    bool is_multisampled;
    struct drl_pixel_pick *pick; /* private */
} drl_sighting;

typedef struct drl_kind_desc {
    size_t size;         /* sizeof(drl_kind_desc); zero means the same */
    const char *name;    /* by default, the component's; copied */
    drl_type *component; /* an entity that has it and no transform is drawn at the origin */
    uint32_t parameter_size;
    bool draws_meshes; /* a proxy needs a mesh */

    /* Called when a component is added, changed or made active, and never when it only moves. */
    void (*describe)(const void *component, drl_proxy *proxy, void *user);
    void *user;

    /* The rest is optional. */

    /* For drl_viewport_why_not_drawn: why the part changes no pixel, or NULL if it may change some.
     * The string is copied. */
    const char *(*explain)(const drl_sighting *sighting, void *user);
    /* For a kind that moves a mesh's vertices: where `center`, the middle of a part, now is in the
     * entity's space. Transparent parts sort by it. Without this function, the parts of a proxy
     * that has its own bounds sort as one. */
    vec3s (*move_center)(const void *data, const drl_mesh_part *part, vec3s center, void *user);
    bool has_tint; /* the parameters start with a drl_color that multiplies the material's */
    /* Optional: tried before `describe` when a component has changed. It gets the proxy's current
     * look, visibility and parameters. If the proxy needs only new parameters, and no new bounds,
     * order or data, it writes them and returns true. Otherwise `describe` runs. */
    bool (*update_parameters)(const void *component, const drl_look *look,
                              drl_visibility visibility, void *parameters, void *user);
} drl_kind_desc;

/* Nothing of the kind is drawn until it has a pathway. Zero on failure. */
drl_kind drl_kind_add(drl_viewport *viewport, const drl_kind_desc *desc);

/* Zero if there is none of that name. */
drl_kind drl_kind_find(const drl_viewport *viewport, const char *name);

DRL_END_API

#endif
