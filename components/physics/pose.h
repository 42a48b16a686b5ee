/* Geometric types in doubles, for C and for the C++ adapter. vector.h has their arithmetic. */
#ifndef DRL_PHYSICS_POSE_H
#define DRL_PHYSICS_POSE_H

typedef union drl_dvec {
    __extension__ struct { double x, y, z; };
    double raw[3];
} drl_dvec;

typedef struct drl_dquat {
    drl_dvec axis;
    double w;
} drl_dquat;

typedef struct drl_dpose {
    drl_dvec position;
    drl_dquat rotation;
} drl_dpose;

/* An axis-aligned box. */
typedef struct drl_dbox {
    drl_dvec min;
    drl_dvec max;
} drl_dbox;

#endif
