#include "phigs/archive/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>
#include <zlib.h>

#include "base/outfile.h"

#define VERSION 1
#define HEADER_SIZE 24
#define SIZE_BYTES 8
#define CHECKSUM_BYTES 4

/* Reading. */

static bool read_at(int fd, unsigned char *to, size_t size, uint64_t offset, struct error *error)
{
	for (size_t done = 0; done < size;) {
		ssize_t count = pread(fd, to + done, size - done, (off_t)(offset + done));

		if (count > 0)
			done += (size_t)count;
		else if (count == 0 || errno != EINTR)
			return FAIL(error, "byte %" PRIu64 ": %s", offset + done,
				    count == 0 ? "the file ends too soon" : strerror(errno));
	}
	return true;
}

/* The last four bytes are the checksum of the others. */
static bool checksum_holds(const unsigned char *bytes, size_t size)
{
	struct cursor end = { bytes + size - CHECKSUM_BYTES, CHECKSUM_BYTES, false };

	return take_u32(&end) == crc32_z(0, bytes, size - CHECKSUM_BYTES);
}

static bool read_header(struct journal *journal, uint64_t *settled, struct error *error)
{
	unsigned char header[HEADER_SIZE];
	size_t size = (size_t)MIN(journal->as_read.st_size, HEADER_SIZE);
	struct cursor cursor = { header, size, false };

	if (!read_at(journal->fd, header, size, 0, error))
		return false;
	if (memcmp(header, JOURNAL_MAGIC, MIN(size, JOURNAL_MAGIC_SIZE)) != 0)
		return FAIL(error, "byte 0: this is not a vitrine archive");
	take_padded(&cursor, JOURNAL_MAGIC_SIZE);

	uint32_t version = take_u32(&cursor);

	*settled = take_u64(&cursor);
	journal->length = HEADER_SIZE;
	if (size < HEADER_SIZE)
		return FAIL(error, "byte %zu: the file is cut short in its header", size);
	if (!checksum_holds(header, size) || version == 0 || *settled < HEADER_SIZE)
		return FAIL(error, "byte 0: the header is damaged");
	if (version > VERSION) {
		error_set(error,
			  "byte 8: the format's version is %" PRIu32
			  ", and this vitrine reads up to %d",
			  version, VERSION);
		error_set_remedy(error, "use a newer vitrine");
		return false;
	}
	return true;
}

/* Leaves *bytes empty if no whole transaction lies between the journal's length and `end`. */
static bool read_transaction(const struct journal *journal, uint64_t end, byte_array *bytes,
			     struct error *error)
{
	unsigned char head[SIZE_BYTES];
	uint64_t room = MIN(end - journal->length, SIZE_MAX / 2);

	bytes->count = 0;
	if (room < SIZE_BYTES + CHECKSUM_BYTES)
		return true;
	if (!read_at(journal->fd, head, SIZE_BYTES, journal->length, error))
		return false;

	uint64_t size = take_u64(&(struct cursor){ head, SIZE_BYTES, false });

	if (size > room - SIZE_BYTES - CHECKSUM_BYTES)
		return true;
	ARRAY_RESIZE(bytes, SIZE_BYTES + (size_t)size + CHECKSUM_BYTES);
	if (!read_at(journal->fd, bytes->items, bytes->count, journal->length, error))
		return false;
	if (!checksum_holds(bytes->items, bytes->count))
		bytes->count = 0;
	return true;
}

/* Past the settled part, a bad transaction is one that its writer never finished. */
static bool read_transactions(struct journal *journal, uint64_t settled, journal_reader *reader,
			      void *context, struct error *error)
{
	uint64_t file_size = (uint64_t)journal->as_read.st_size;
	byte_array bytes = { 0 };
	bool ok = true;

	if (settled > file_size)
		return FAIL(error,
			    "byte %" PRIu64 ": the file is cut short; it had %" PRIu64 " bytes",
			    file_size, settled);
	while (ok && journal->length < file_size) {
		bool is_settled = journal->length < settled;

		ok = read_transaction(journal, is_settled ? settled : file_size, &bytes, error);
		if (ok && bytes.count == 0 && is_settled)
			ok = FAIL(error,
				  "byte %" PRIu64
				  ": the transaction here is damaged: its checksum does not match",
				  journal->length);
		if (!ok || bytes.count == 0)
			break;
		ok = reader(context,
			    &(struct cursor){ bytes.items + SIZE_BYTES,
					      bytes.count - SIZE_BYTES - CHECKSUM_BYTES, false },
			    journal->length + SIZE_BYTES, error);
		journal->length += bytes.count;
	}
	journal->has_loose_end = journal->length < file_size;
	ARRAY_FINISH(&bytes);
	return ok;
}

static bool measure(struct journal *journal, struct error *error)
{
	return fstat(journal->fd, &journal->as_read) == 0 || FAIL(error, "%s", strerror(errno));
}

static bool open_file(struct journal *journal, const char *path, bool for_writing,
		      struct error *error)
{
	/* Without O_NONBLOCK, a pipe would wait for its other end. */
	int flags = O_CLOEXEC | O_NOCTTY | O_NONBLOCK;

	journal->fd = for_writing ? open(path, O_RDWR | O_CREAT | flags, 0666) : -1;
	if (journal->fd < 0) {
		journal->write_denial = for_writing ? errno : EBADF;
		journal->fd = open(path, O_RDONLY | flags);
	}
	if (journal->fd < 0)
		return FAIL(error, "%s", strerror(for_writing ? journal->write_denial : errno));
	journal->path = realpath(path, NULL);
	if (!journal->path)
		journal->path = alloc_string(path); /* A scratch file has no name of its own. */
	return measure(journal, error) &&
	       (S_ISREG(journal->as_read.st_mode) || FAIL(error, "this is not an ordinary file"));
}

enum journal_status journal_open(struct journal *journal, const char *path, bool for_writing,
				 journal_reader *reader, void *context, struct error *error)
{
	*journal = (struct journal){ 0 };

	bool opened = open_file(journal, path, for_writing, error);
	uint64_t settled = 0;

	/* It is measured again after the header, which a writer may have moved on meanwhile. */
	if (opened && (journal->as_read.st_size == 0 ||
		       (read_header(journal, &settled, error) && measure(journal, error) &&
			read_transactions(journal, settled, reader, context, error))))
		return JOURNAL_OK;
	journal_finish(journal);
	return opened ? JOURNAL_INVALID : JOURNAL_INACCESSIBLE;
}

/* Writing. These helpers leave the cause of a failure in errno. */

static bool write_at(int fd, const byte_array *bytes, uint64_t offset)
{
	for (size_t done = 0; done < bytes->count;) {
		ssize_t count = pwrite(fd, bytes->items + done, bytes->count - done,
				       (off_t)(offset + done));

		if (count >= 0)
			done += (size_t)count;
		else if (errno != EINTR)
			return false;
	}
	return true;
}

/* The header lies within one sector, which a disk writes whole. */
static bool write_header(int fd, uint64_t settled)
{
	byte_array header = { 0 };

	put_padded(&header, JOURNAL_MAGIC, JOURNAL_MAGIC_SIZE);
	put_u32(&header, VERSION);
	put_u64(&header, settled);
	put_u32(&header, (uint32_t)crc32_z(0, header.items, header.count));

	bool written = write_at(fd, &header, 0);

	ARRAY_FINISH(&header);
	return written;
}

static uint64_t framed_size(const byte_array *contents)
{
	return SIZE_BYTES + (uint64_t)contents->count + CHECKSUM_BYTES;
}

static bool write_transaction(int fd, const byte_array *contents, uint64_t offset)
{
	byte_array head = { 0 }, tail = { 0 };

	put_u64(&head, contents->count);

	uLong checksum = crc32_z(0, head.items, head.count);

	if (contents->count > 0)
		checksum = crc32_z(checksum, contents->items, contents->count);
	put_u32(&tail, (uint32_t)checksum);

	bool written = write_at(fd, &head, offset) && write_at(fd, contents, offset + SIZE_BYTES) &&
		       write_at(fd, &tail, offset + SIZE_BYTES + contents->count);

	ARRAY_FINISH(&head);
	ARRAY_FINISH(&tail);
	return written;
}

/* So that the name outlasts a power cut too. Some file systems cannot, and need not. */
static void sync_folder(const char *path)
{
	char *copy = alloc_string(path);
	int fd = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (fd >= 0) {
		fsync(fd);
		close(fd);
	}
	free(copy);
}

static bool fail_to_write(struct error *error, int cause)
{
	return FAIL(error, "cannot write: %s", strerror(cause));
}

static bool is_as_read(const struct journal *journal, const struct stat *now)
{
	const struct stat *then = &journal->as_read;

	return now->st_size == then->st_size && now->st_mtim.tv_sec == then->st_mtim.tv_sec &&
	       now->st_mtim.tv_nsec == then->st_mtim.tv_nsec;
}

/* A program that knows nothing of the lock may have deleted, replaced or overwritten the file. */
static bool is_undisturbed(const struct journal *journal)
{
	struct stat now;

	if (fstat(journal->fd, &now) != 0 || (now.st_nlink == 0 && journal->as_read.st_nlink > 0))
		return false;
	if (!journal->claimed)
		return is_as_read(journal, &now);
	return journal->has_loose_end || (uint64_t)now.st_size == journal->length;
}

/* Any number may have the file open. The first to write keeps it until it closes. */
static bool claim(struct journal *journal, struct error *error)
{
	if (journal->write_denial)
		return fail_to_write(error, journal->write_denial);
	if (flock(journal->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
		return FAIL(error, "cannot write: it is open elsewhere, and being written there");
	journal->claimed = is_undisturbed(journal);
	if (!journal->claimed) {
		flock(journal->fd, LOCK_UN);
		error_set(error, "cannot write: the file has changed since it was opened");
		error_set_remedy(error, "close the archive and open it again");
	}
	return journal->claimed;
}

static bool trim(struct journal *journal)
{
	if (journal->has_loose_end && ftruncate(journal->fd, (off_t)journal->length) != 0)
		return false;
	journal->has_loose_end = false;
	return true;
}

static bool append(struct journal *journal, const byte_array *contents)
{
	if (!trim(journal))
		return false;
	journal->has_loose_end = true;
	if (journal->length == 0) {
		if (!write_header(journal->fd, HEADER_SIZE) || fdatasync(journal->fd) != 0)
			return false;
		sync_folder(journal->path);
		journal->length = HEADER_SIZE;
	}
	if (!write_transaction(journal->fd, contents, journal->length) ||
	    fdatasync(journal->fd) != 0)
		return false;
	journal->length += framed_size(contents);
	journal->has_loose_end = false;
	/* This only lets readers tell damage from a power cut, so it may come late, or fail. */
	write_header(journal->fd, journal->length);
	return true;
}

bool journal_append(struct journal *journal, const byte_array *contents, struct error *error)
{
	if (!claim(journal, error))
		return false;
	if (append(journal, contents))
		return true;
	fail_to_write(error, errno);
	trim(journal);
	return false;
}

static bool is_only_name(const struct journal *journal, struct stat *status)
{
	struct stat named;

	return fstat(journal->fd, status) == 0 && status->st_nlink == 1 &&
	       stat(journal->path, &named) == 0 && named.st_dev == status->st_dev &&
	       named.st_ino == status->st_ino;
}

static bool write_whole(int fd, const struct stat *like, const byte_array *contents)
{
	flock(fd, LOCK_EX | LOCK_NB);
	return fchown(fd, like->st_uid, like->st_gid) == 0 &&
	       fchmod(fd, like->st_mode & ALLPERMS) == 0 &&
	       write_transaction(fd, contents, HEADER_SIZE) &&
	       write_header(fd, HEADER_SIZE + framed_size(contents)) && fdatasync(fd) == 0;
}

bool journal_replace(struct journal *journal, const byte_array *contents, struct error *error)
{
	struct outfile file;
	struct stat old;

	if (!is_only_name(journal, &old))
		return FAIL(error, "a new file would not have the same names");
	if (!claim(journal, error) || !outfile_open(&file, journal->path, error))
		return false;

	int fd = fcntl(fileno(file.stream), F_DUPFD_CLOEXEC, 0);
	bool replaced = fd >= 0 && write_whole(fd, &old, contents) ? outfile_commit(&file, error)
								   : fail_to_write(error, errno);

	outfile_abandon(&file);
	if (!replaced) {
		if (fd >= 0)
			close(fd);
		return false;
	}
	sync_folder(journal->path);
	close(journal->fd);
	journal->fd = fd;
	journal->length = HEADER_SIZE + framed_size(contents);
	journal->has_loose_end = false;
	return true;
}

void journal_finish(struct journal *journal)
{
	if (journal->fd >= 0)
		close(journal->fd);
	free(journal->path);
}
