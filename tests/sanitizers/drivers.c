/* Linked into each program of an AddressSanitizer build. The validation layer leaks the state of
 * buffers that were bound, and Mesa's software drivers some of the shaders that they compile.
 * Their leaks can be told from ours only while they stay loaded. */

int dlclose(void *library);
const char *__lsan_default_suppressions(void); /* NOLINT: the sanitizer's name */

int dlclose(void *library) {
    (void)library;
    return 0;
}

const char *__lsan_default_suppressions(void) { /* NOLINT */
    return "leak:libVkLayer_khronos_validation.so\n"
           "leak:libvulkan_lvp.so\n"
           "leak:libLLVM\n"
           "leak:swrast_dri.so\n"
           "leak:libgallium\n";
}
