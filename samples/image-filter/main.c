// Filters a PNG or PNM picture. The marked loops are in filters.c.
#include "filters.h"
#include "png_file.h"
#include "pnm_file.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef void Filter(const Image *source, Image *result);
typedef enum { FORMAT_PNG, FORMAT_PNM } Format;
enum { EXIT_USAGE = 2 };

static const char usage[] =
    "usage: image-filter [--filter blur|sharpen|edges] INPUT OUTPUT\n"
    "INPUT is a PNG or PNM picture. OUTPUT ends in .png, or in .pnm, .pgm or .ppm, which all give\n"
    "a binary PNM file with the input's colours and no alpha. The default filter is blur.\n";

static Filter *filter_named(const char *name) {
  if (strcmp(name, "blur") == 0)
    return filter_blur;
  if (strcmp(name, "sharpen") == 0)
    return filter_sharpen;
  if (strcmp(name, "edges") == 0)
    return filter_edges;
  fail(name, "no such filter: choose blur, sharpen or edges");
}

static Format format_for(const char *path) {
  const char *extension = strrchr(path, '.');
  if (extension && strcasecmp(extension, ".png") == 0)
    return FORMAT_PNG;
  if (extension && (strcasecmp(extension, ".pnm") == 0 || strcasecmp(extension, ".pgm") == 0 ||
                    strcasecmp(extension, ".ppm") == 0))
    return FORMAT_PNM;
  fail(path, "the name must end in .png, .pnm, .pgm or .ppm");
}

static Image load(const char *path) {
  enum { PNG_FIRST_BYTE = 0x89 };
  FILE *file = fopen(path, "rb");
  if (!file)
    fail(path, strerror(errno));
  const int first = getc(file);
  if (first == EOF)
    fail(path, ferror(file) ? strerror(errno) : "the file is empty");
  if (first != PNG_FIRST_BYTE && first != 'P')
    fail(path, "not a PNG or PNM picture");
  ungetc(first, file);
  const Image image = first == 'P' ? read_pnm(file, path) : read_png(file, path);
  fclose(file);
  return image;
}

static void save(const char *path, Format format, const Image *image) {
  FILE *file = fopen(path, "wb");
  if (!file)
    fail(path, strerror(errno));
  if (format == FORMAT_PNG)
    write_png(file, path, image);
  else
    write_pnm(file, image);
  if (ferror(file) || fclose(file) != 0)
    fail(path, strerror(errno));
}

int main(int argc, char **argv) {
  static const struct option options[] = {
      {"filter", required_argument, NULL, 'f'}, {"help", no_argument, NULL, 'h'}, {0}};
  Filter *filter = filter_blur;
  int option = 0;
  while ((option = getopt_long(argc, argv, "f:h", options, NULL)) == 'f')
    filter = filter_named(optarg);
  if (option == 'h') {
    fputs(usage, stdout);
    return EXIT_SUCCESS;
  }
  if (option != -1 || argc - optind != 2) {
    fputs(usage, stderr);
    return EXIT_USAGE;
  }

  const char *input = argv[optind], *output = argv[optind + 1];
  const Format format = format_for(output);
  const Image source = load(input);
  Image result =
      image_create(input, source.width, source.height, source.channels, source.max_value);
  filter(&source, &result);
  save(output, format, &result);
  free(source.samples);
  free(result.samples);
  return EXIT_SUCCESS;
}
