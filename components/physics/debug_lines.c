#include "components/physics/debug_lines.h"

#include "components/physics/joint_rows.h"
#include "components/physics/shapes.h"

enum {
    CIRCLE_STEPS = 24
};

/* Lines are lifted off the surface by this much, so that a mesh of the same shape does not hide
 * them. */
static const double lift = 0.004;

/* The width of the star that marks a contact or an anchor. */
static const double marker_size = 0.25;

typedef struct pen {
    drl_debug_draw *debug;
    drl_color color;
    drl_convex convex; /* its centre and axes place the points of draw_local */
} pen;

static void draw(const pen *self, drl_dvec from, drl_dvec to) {
    drl_debug_line(self->debug, drl_dvec_round(from), drl_dvec_round(to), self->color);
}

static void draw_local(const pen *self, drl_dvec from, drl_dvec to) {
    const drl_convex *frame = &self->convex;
    draw(self, drl_dvec_add(frame->center, drl_dvec_from_axes(frame->axes, from)),
         drl_dvec_add(frame->center, drl_dvec_from_axes(frame->axes, to)));
}

/* Draws `steps` parts of a circle, from the spoke `first` towards `second`. */
static void draw_arc(const pen *self, drl_dvec center, drl_dvec first, drl_dvec second, int steps) {
    const drl_dvec axes[] = {center, first, second};
    drl_dvec from = drl_dvec_add(center, first);
    for (int i = 1; i <= steps; i++) {
        const double angle = 2 * M_PI * i / CIRCLE_STEPS;
        const drl_dvec to = drl_dvec_from_axes(axes, drl_dvec_make(1, cos(angle), sin(angle)));
        draw_local(self, from, to);
        from = to;
    }
}

static void draw_round(const pen *self) {
    const drl_convex *convex = &self->convex;
    const bool is_cylinder = convex->type == DRL_CONVEX_CYLINDER;
    const double radius = convex->radius + convex->half_size.x + lift;
    const drl_dvec end = drl_dvec_make(0, convex->half_size.y + (is_cylinder ? lift : 0), 0);
    const drl_dvec spokes[] = {drl_dvec_make(radius, 0, 0), drl_dvec_make(0, 0, radius)};
    for (int sign = -1; sign <= 1; sign += 2) {
        const drl_dvec center = drl_dvec_scale(end, sign);
        draw_arc(self, center, spokes[0], spokes[1], CIRCLE_STEPS);
        for (int i = 0; i < 2; i++) {
            const drl_dvec side = drl_dvec_scale(spokes[i], sign);
            draw_local(self, drl_dvec_add(side, end), drl_dvec_sub(side, end));
            draw_arc(self, center, spokes[i], drl_dvec_make(0, sign * radius, 0),
                     is_cylinder ? 0 : CIRCLE_STEPS / 2);
        }
    }
}

static void draw_box(const pen *self) {
    const drl_dvec half = drl_dvec_add(self->convex.half_size, drl_dvec_all(lift));
    for (int edge = 0; edge < 12; edge++) {
        drl_dvec from = half;
        from.raw[(edge / 4 + 1) % 3] *= edge & 1 ? -1 : 1;
        from.raw[(edge / 4 + 2) % 3] *= edge & 2 ? -1 : 1;
        drl_dvec to = from;
        to.raw[edge / 4] *= -1;
        draw_local(self, from, to);
    }
}

static void draw_hull(const pen *self) {
    const drl_hull *hull = self->convex.hull;
    const drl_dvec scale = self->convex.half_size;
    const drl_dvec lifted =
        drl_dvec_scale(scale, 1 + lift / drl_dvec_min_component(drl_dvec_abs(scale)));
    for (const drl_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        for (uint32_t i = 0; i < face->corner_count; i++) {
            draw_local(
                self, drl_dvec_mul(hull->vertices[face->corners[i]], lifted),
                drl_dvec_mul(hull->vertices[face->corners[(i + 1) % face->corner_count]], lifted));
        }
    }
}

static void draw_piece(const drl_convex *piece, void *user) {
    pen *self = user;
    self->convex = *piece;
    if (piece->type == DRL_CONVEX_TRIANGLE) {
        const drl_dvec center = drl_dvec_add_scaled(piece->center, piece->normal, lift);
        for (int i = 0; i < 3; i++) {
            draw(self, drl_dvec_add(center, piece->corners[i]),
                 drl_dvec_add(center, piece->corners[(i + 1) % 3]));
        }
    } else if (piece->type == DRL_CONVEX_BOX) {
        draw_box(self);
    } else if (piece->type == DRL_CONVEX_HULL) {
        draw_hull(self);
    } else {
        draw_round(self);
    }
}

/* A contact lies between two solids, so its lines run nearly across its normal, to be seen. */
static void draw_star(const pen *self, drl_dvec center, drl_dvec normal) {
    const drl_dvec across = drl_dvec_perpendicular(normal);
    const drl_dvec axes[] = {normal, across, drl_dvec_cross(normal, across)};
    for (int i = 0; i < 4; i++) {
        const drl_dvec arm =
            drl_dvec_from_axes(axes, drl_dvec_make(0.3, i & 1 ? 1 : -1, i & 2 ? 1 : -1));
        draw(self, drl_dvec_add_scaled(center, arm, -marker_size / 2),
             drl_dvec_add_scaled(center, arm, marker_size / 2));
    }
}

static drl_color color_of(const drl_shape *shape) {
    const drl_mover *mover = shape->mover;
    if (shape->collider.is_trigger) {
        return drl_srgb(0xFFFF00);
    }
    if (drl_mover_is_dynamic(mover)) {
        return mover->is_awake ? drl_srgb(0x00FF00) : drl_srgb(0x3070FF);
    }
    return mover ? drl_srgb(0x00FFFF) : drl_srgb(0xFFFFFF);
}

static void draw_shape(drl_debug_draw *debug, const drl_shape *shape) {
    pen self = {debug, color_of(shape), shape->convex};
    drl_shape_visit_pieces(shape, &(drl_box_path){shape->bounds, .fraction = 1}, draw_piece, &self);
    self.color = drl_srgb(0xFF0000);
    for (uint32_t i = 0; i < shape->contacts.count; i++) {
        const drl_contact *contact = shape->contacts.items[i];
        const uint32_t count =
            contact->touch && contact->shapes[0] == shape ? contact->manifolds.count : 0;
        for (const drl_manifold *own = contact->manifolds.items;
             count > 0 && own < contact->manifolds.items + count; own++) {
            for (uint32_t j = 0; j < own->point_count; j++) {
                draw_star(&self, own->points[j].position, own->normal);
            }
        }
    }
}

/* The axis, and a line from each body's centre through the two anchors. */
static void draw_joint(drl_debug_draw *debug, const drl_joint_link *link) {
    const pen self = {debug, .color = drl_srgb(0xFF00FF)};
    const drl_dpose frames[] = {drl_joint_frame(link, 0), drl_joint_frame(link, 1)};
    /* The axis is long enough to stick out of the body. */
    const double reach = marker_size + (link->movers[0] ? link->movers[0]->reach : 0);
    draw(&self, drl_dpose_point(&frames[0], drl_dvec_make(-reach, 0, 0)),
         drl_dpose_point(&frames[0], drl_dvec_make(reach, 0, 0)));
    draw_star(&self, frames[0].position, drl_dquat_rotate(frames[0].rotation, drl_dvec_unit(0)));
    draw(&self, frames[0].position, frames[1].position);
    for (int side = 0; side < 2; side++) {
        if (link->movers[side]) {
            draw(&self, drl_mover_center(link->movers[side]), frames[side].position);
        }
    }
}

void drl_physics_draw_lines(const drl_physics *physics) {
    for (uint32_t index = 1; index < physics->watch.records.count; index++) {
        const drl_entity_record *record = &physics->watch.records.items[index];
        if (record->shape && record->shape->leaf) {
            draw_shape(physics->debug, record->shape);
        }
        if (record->joint && record->joint->is_linked) {
            draw_joint(physics->debug, record->joint);
        }
    }
}
