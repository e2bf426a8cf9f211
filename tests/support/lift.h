#pragma once

/* Writes lift.gltf: a triangle named "car", which the clip "rise" lifts by 8 in 2 seconds. */
void save_lift(void);
