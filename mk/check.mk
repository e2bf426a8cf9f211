# Pictures without a display, and the GPU test rig.

BUILD_DEBS += libisal-dev
PACKAGES += libisal
