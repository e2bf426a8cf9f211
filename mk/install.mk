# make install    honours PREFIX, DESTDIR, LIBDIR, SYSCONFDIR and UNITDIR
# make uninstall  takes the same, and leaves the content, and settings that were edited
# make deb        builds Debian packages into $(BUILD)/deb

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
SYSCONFDIR ?= $(if $(filter /usr /usr/local,$(PREFIX:/=)),,$(PREFIX))/etc
UNITDIR ?= $(PREFIX)/lib/systemd/system
# Debugging information would name the checkout.
STRIP ?= strip
# Runs a cross-compiled program, if the kernel does not do that by itself.
EMULATOR ?=

to = "$(DESTDIR)$(1)"
under = $(call to,$(PREFIX)/$(1))
SETTINGS = $(call to,$(SYSCONFDIR)/vitrine.conf)
INSTALL_CODE = install -D -s --strip-program=$(STRIP)
INSTALL_DATA = install -D -m644
FILL_IN = sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|' \
	-e 's|^ExecStart=|&$(PREFIX)/bin/|; s|/etc/vitrine.conf|$(SYSCONFDIR)/vitrine.conf|'
UPDATE_LOADER = $(if $(DESTDIR),,[ "$$(id -u)" != 0 ] || PATH=$$PATH:/sbin ldconfig)

all: $(BUILD)/packaging/describe
$(BUILD)/packaging/describe: $(BUILD)/packaging/describe.o $(BUILD)/internal.a
	$(LINK) -o $@ $^ $(LIBS)

install: all
	$(INSTALL_CODE) -t $(call under,bin) $(BUILD)/vitrine
	$(INSTALL_CODE) -t $(call under,lib/vitrine) $(BUILD)/vitrine-assimp
	$(INSTALL_CODE) -m644 -t $(call under,lib/vitrine) $(BUILD)/vitrine-draco.so
	$(INSTALL_CODE) -m644 $(BUILD)/libvitrine.so $(call to,$(LIBDIR)/libvitrine.so.$(VERSION))
	ln -sf libvitrine.so.$(VERSION) $(call to,$(LIBDIR)/$(SONAME))
	ln -sf $(SONAME) $(call to,$(LIBDIR)/libvitrine.so)
	$(INSTALL_DATA) -t $(call under,include/vitrine) $(wildcard include/*.*)
	$(INSTALL_DATA) -t $(call under,include/vitrine/phigs) include/phigs/*
	$(FILL_IN) packaging/vitrine.pc | $(INSTALL_DATA) /dev/stdin $(call to,$(LIBDIR)/pkgconfig/vitrine.pc)
	$(FILL_IN) systemd/vitrine.service | $(INSTALL_DATA) /dev/stdin $(call to,$(UNITDIR)/vitrine.service)
	$(INSTALL_DATA) systemd/sysusers.conf $(call under,lib/sysusers.d/vitrine.conf)
	$(INSTALL_DATA) systemd/tmpfiles.conf $(call under,lib/tmpfiles.d/vitrine.conf)
	[ -e $(SETTINGS) ] || $(INSTALL_DATA) systemd/vitrine.conf $(SETTINGS)
	pages=$$(mktemp -d) && trap 'rm -r "$$pages"' EXIT && \
		(cd "$$pages" && $(EMULATOR) $(abspath $(BUILD))/packaging/describe) && \
		$(INSTALL_DATA) -t $(call under,share/man/man1) "$$pages"/*.1 && \
		$(INSTALL_DATA) "$$pages"/vitrine.bash $(call under,share/bash-completion/completions/vitrine)
	for file in README.md CHANGELOG.md docs/*.md docs/*.webp docs/*.svg $(wildcard examples/*.* examples/*/*.*); do \
		$(INSTALL_DATA) $$file $(call under,share/doc/vitrine/$$file) || exit; \
	done
	$(UPDATE_LOADER)

uninstall:
	rm -f $(call under,bin/vitrine) $(call to,$(UNITDIR)/vitrine.service) \
		$(foreach name,libvitrine.so $(SONAME) libvitrine.so.$(VERSION) pkgconfig/vitrine.pc, \
			$(call to,$(LIBDIR)/$(name))) \
		$(call under,lib/sysusers.d/vitrine.conf) $(call under,lib/tmpfiles.d/vitrine.conf) \
		$(call under,share/man/man1/vitrine.1) $(call under,share/man/man1/)vitrine-*.1 \
		$(call under,share/bash-completion/completions/vitrine)
	rm -rf $(call under,lib/vitrine) $(call under,include/vitrine) $(call under,share/doc/vitrine)
	! cmp -s systemd/vitrine.conf $(SETTINGS) || rm $(SETTINGS)
	$(UPDATE_LOADER)

DEB_VERSION ?= $(VERSION)
# A build of its own, since Debian has its own compiler flags.
DEB_BUILD ?= $(BUILD)/hardened
DEB_WORK = $(BUILD)/deb/work

deb:
	@.ci/install $(BUILD_DEBS) build-essential debhelper
	rm -rf $(BUILD)/deb && mkdir -p $(DEB_WORK) && cp -r packaging/debian $(DEB_WORK)
	cp LICENSE $(DEB_WORK)/debian/copyright
	printf 'vitrine (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' \
		'$(DEB_VERSION)' "$$(sed -n 's/^Maintainer: //p' packaging/debian/control)" \
		"$$(git log -1 --format=%cD 2>/dev/null || date -R)" >$(DEB_WORK)/debian/changelog
	cd $(DEB_WORK) && VITRINE_SOURCE='$(CURDIR)' VITRINE_BUILD='$(DEB_BUILD)' \
		dpkg-buildpackage --build=binary --no-sign --no-pre-clean --jobs=$(JOBS)
	@ls $(BUILD)/deb/*.deb

.PHONY: install uninstall deb
