#include "core/assets/formats/signatures.h"

#include <drawlane/api.h>

enum {
    /* How many bytes of a text file to search for its root element, past comments and a DOCTYPE. */
    MARKUP_WINDOW = 4096
};

typedef struct signature {
    size_t offset;
    const char *bytes;
    size_t size;
    const char *name;
} signature;

#define AT(offset, literal) (offset), (literal), sizeof(literal) - 1

/* The first match wins, so the brands of an MP4 container come before the container. */
static const signature signatures[] = {
    {AT(0, "version https://git-lfs"), "a Git LFS pointer (`git lfs pull` fetches the real file)"},

    {AT(0, "\x89PNG"), "a PNG image"},
    {AT(0, "\xFF\xD8\xFF"), "a JPEG image"},
    {AT(0, "GIF8"), "a GIF image"},
    {AT(8, "WEBP"), "a WebP image"},
    {AT(0, "II*\0"), "a TIFF image"},
    {AT(0, "MM\0*"), "a TIFF image"},
    {AT(0, "II+\0"), "a BigTIFF image"},
    {AT(0, "MM\0+"), "a BigTIFF image"},
    {AT(4, "ftypavi"), "an AVIF image"},
    {AT(4, "ftyphe"), "a HEIC image"},
    {AT(4, "ftypmif1"), "a HEIF image (HEIC or AVIF)"},
    {AT(4, "ftypmsf1"), "a HEIF image (HEIC or AVIF)"},
    {AT(0, "\xFF\x0A"), "a JPEG XL image"},
    {AT(4, "JXL \r\n"), "a JPEG XL image"},
    {AT(4, "jP  \r\n"), "a JPEG 2000 image"},
    {AT(0, "\xFF\x4F\xFF\x51"), "a JPEG 2000 image"},
    {AT(0, "II\xBC"), "a JPEG XR image"},
    {AT(0, "DDS "), "a DDS texture"},
    {AT(0, "\xABKTX 20"), "a KTX2 texture"},
    {AT(0, "\xABKTX 11"), "a KTX 1 texture (`ktx2ktx2` converts it)"},
    {AT(0, "sB\x13\0"), "a Basis Universal texture"},
    {AT(0, "\x13\xAB\xA1\x5C"), "an ASTC texture"},
    {AT(0, "PVR\3"), "a PVR texture"},
    {AT(0, "\x76\x2F\x31\x01"), "an OpenEXR image"},
    {AT(0, "qoif"), "a QOI image"},
    {AT(0, "\0\0\1\0"), "an ICO icon"},
    {AT(0, "icns"), "an ICNS icon"},
    {AT(0, "gimp xcf"), "a GIMP XCF image"},
    {AT(0, "8BPS\0\2"), "a large Photoshop document (PSB)"},
    {AT(0, "\x0A\5\1"), "a PCX image"},
    {AT(0, "P1\n"), "a plain-text PBM image"},
    {AT(0, "P2\n"), "a plain-text PGM image"},
    {AT(0, "P3\n"), "a plain-text PPM image"},
    {AT(0, "P4\n"), "a PBM image"},
    {AT(0, "P7\n"), "a PAM image"},
    {AT(0, "PF\n"), "a PFM image"},
    {AT(0, "Pf\n"), "a PFM image"},
    {AT(0, "/* XPM */"), "an XPM image"},

    {AT(8, "WAVE"), "a WAV sound"},
    {AT(0, "OggS"), "an Ogg file"},
    {AT(0, "fLaC"), "a FLAC sound"},
    {AT(4, "ftypM4A"), "an M4A sound (AAC or ALAC)"},
    {AT(4, "ftyp"), "an MP4 file (M4A, AAC or video)"},
    {AT(0, "\xFF\xF0"), "an AAC sound"},
    {AT(0, "\xFF\xF1"), "an AAC sound"},
    {AT(0, "\xFF\xF8"), "an AAC sound"},
    {AT(0, "\xFF\xF9"), "an AAC sound"},
    {AT(0, "ADIF"), "an AAC sound"},
    {AT(0, "\xFF\xFC"), "an MP2 sound (MPEG layer II)"},
    {AT(0, "\xFF\xFD"), "an MP2 sound (MPEG layer II)"},
    {AT(0, "\xFF\xF4"), "an MP2 sound (MPEG layer II)"},
    {AT(0, "\xFF\xF5"), "an MP2 sound (MPEG layer II)"},
    {AT(0, "\x30\x26\xB2\x75"), "a WMA or WMV file"},
    {AT(8, "XWMA"), "an xWMA sound"},
    {AT(0, "\x0B\x77"), "an AC-3 sound"},
    {AT(0, "#!AMR"), "an AMR sound"},
    {AT(0, "wvpk"), "a WavPack sound"},
    {AT(0, "MAC "), "a Monkey's Audio (APE) sound"},
    {AT(0, "MPCK"), "a Musepack sound"},
    {AT(0, "qoaf"), "a QOA sound"},
    {AT(0, "Creative Voice"), "a VOC sound"},
    {AT(0, "NIST_1A"), "a NIST SPHERE sound"},
    {AT(8, "8SVX"), "an Amiga 8SVX sound"},
    {AT(0, "MThd"), "a MIDI file"},
    {AT(8, "RMID"), "a MIDI file"},
    {AT(8, "sfbk"), "a SoundFont"},
    {AT(0, "FSB5"), "an FMOD sound bank"},
    {AT(0, "Extended Module:"), "an XM tracker module"},
    {AT(0, "IMPM"), "an IT tracker module"},
    {AT(44, "SCRM"), "an S3M tracker module"},
    {AT(1080, "M.K."), "a MOD tracker module"},
    {AT(1080, "M!K!"), "a MOD tracker module"},
    {AT(1080, "FLT"), "a MOD tracker module"},
    {AT(1081, "CHN"), "a MOD tracker module"},

    {AT(0, "\x1A\x45\xDF\xA3"), "a WebM or Matroska file"},
    {AT(8, "AVI "), "an AVI video"},
    {AT(0, "%PDF"), "a PDF document"},
    {AT(0, "PK\3\4"), "a ZIP archive"},
    {AT(0, "\x1F\x8B"), "a gzip archive"},
};

static bool matches(drl_bytes file, const signature *wanted) {
    return file.size >= wanted->offset + wanted->size &&
           memcmp(file.data + wanted->offset, wanted->bytes, wanted->size) == 0;
}

static bool has_markup(drl_bytes file, const char *tag) {
    for (size_t at = 0; at < file.size && at < MARKUP_WINDOW && file.data[at] != 0; at++) {
        if (drl_bytes_start_with((drl_bytes){file.data + at, file.size - at}, tag)) {
            return true;
        }
    }
    return false;
}

const char *drl_file_format_name(drl_bytes file) {
    for (size_t i = 0; i < DRL_COUNT_OF(signatures); i++) {
        if (matches(file, &signatures[i])) {
            return signatures[i].name;
        }
    }
    /* A download that went wrong often leaves a web page, which may have an SVG inside. */
    if (has_markup(file, "<html")) {
        return "an HTML page";
    }
    return has_markup(file, "<svg") ? "an SVG drawing" : NULL;
}
