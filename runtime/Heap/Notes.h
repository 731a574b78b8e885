/* How the objects of a process find each other's variables. Unlike a symbol, an ELF note survives
 * version scripts and RTLD_LOCAL. */
#ifndef TORNADO_RUNTIME_HEAP_NOTES_H
#define TORNADO_RUNTIME_HEAP_NOTES_H

#include <link.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define TORNADO_NOTE_NAME "Tornado"
/* Of an object that holds the runtime. */
#define TORNADO_RUNTIME_NOTE_TYPE 0x52756e01

#define TORNADO_NOTE_TEXT(text) #text

/* The payload is the distance to a hidden pointer, which needs no relocation at load time. */
/* clang-format off */
#define TORNADO_PUBLISH(pointer, type) \
  __asm__(".pushsection .note.tornado, \"a\", %note\n" \
          ".balign 4\n" \
          ".long 2f - 1f, 4, " TORNADO_NOTE_TEXT(type) "\n" \
          "1: .asciz \"" TORNADO_NOTE_NAME "\"\n" \
          "2: .balign 4\n" \
          ".long " #pointer " - .\n" \
          ".popsection")
/* clang-format on */

/* NOLINTBEGIN(modernize-use-nullptr): this header is C too. */

struct NoteSearch {
  uint32_t type;
  void *found;
};

static inline void *pointerInNotes(uintptr_t note, uintptr_t end, uint32_t type) {
  while (note + sizeof(ElfW(Nhdr)) <= end) {
    const ElfW(Nhdr) *header = (const ElfW(Nhdr) *)note;
    uintptr_t name = note + sizeof *header;
    uintptr_t payload = name + ((header->n_namesz + 3UL) & ~3UL);
    note = payload + ((header->n_descsz + 3UL) & ~3UL);
    if (note <= end && header->n_type == type && header->n_namesz == sizeof TORNADO_NOTE_NAME &&
        memcmp((const void *)name, TORNADO_NOTE_NAME, header->n_namesz) == 0)
      return __atomic_load_n((void **)(payload + *(const int32_t *)payload), __ATOMIC_ACQUIRE);
  }
  return NULL;
}

static inline int searchNotesOf(struct dl_phdr_info *object, size_t size, void *data) {
  struct NoteSearch *search = (struct NoteSearch *)data;
  (void)size;
  for (unsigned i = 0; i < object->dlpi_phnum && !search->found; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    uintptr_t begin = object->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_NOTE)
      search->found = pointerInNotes(begin, begin + segment->p_memsz, search->type);
  }
  return search->found != NULL;
}

/* The first pointer other than null that a loaded object has published under this type. */
static inline void *findPublished(uint32_t type) {
  struct NoteSearch search = {type, NULL};
  dl_iterate_phdr(searchNotesOf, &search);
  return search.found;
}

/* NOLINTEND(modernize-use-nullptr) */

#endif
