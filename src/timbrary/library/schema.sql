-- Paths are blobs, because a file's name need not be valid UTF-8. The ids of sounds, folders and
-- files are never reused, so one that another process has deleted cannot mean something else.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value NOT NULL
);

-- One row for each distinct audio, however many files hold it.
CREATE TABLE sounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest BLOB NOT NULL UNIQUE,
    analysis INTEGER NOT NULL,  -- version of its descriptors; 0 if it has none that can be used
    duration REAL NOT NULL
);
CREATE INDEX sounds_by_analysis ON sounds (analysis);

-- Apart from `sounds`, so that a rescan does not page through the vectors.
CREATE TABLE descriptors (
    sound INTEGER PRIMARY KEY REFERENCES sounds ON DELETE CASCADE,
    vector BLOB NOT NULL  -- the set "all", as little-endian float32
);

-- What the browser needs to draw a sound and to play it.
CREATE TABLE outlines (
    sound INTEGER PRIMARY KEY REFERENCES sounds ON DELETE CASCADE,
    onset REAL NOT NULL,  -- seconds of silence before it
    peak REAL NOT NULL,
    heights BLOB NOT NULL  -- a byte for each of 128 equal parts of the file; the peak has 255
);

CREATE TABLE folders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path BLOB NOT NULL UNIQUE,
    root BLOB,  -- the scanned folder through which it was first reached
    error TEXT
);

CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    folder INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
    name BLOB NOT NULL,
    size INTEGER NOT NULL,
    modified INTEGER NOT NULL,  -- mtime, in nanoseconds
    changed INTEGER NOT NULL,  -- ctime, in nanoseconds
    device INTEGER NOT NULL,  -- these two only serve to recognise it after a move
    inode INTEGER NOT NULL,
    sound INTEGER REFERENCES sounds,  -- null if it failed
    problem TEXT,  -- why it failed, or else its warnings
    offline INTEGER NOT NULL DEFAULT 0,
    UNIQUE (folder, name)
);
CREATE INDEX files_by_sound ON files (sound);
CREATE INDEX offline_files ON files (folder) WHERE offline;

-- The text embedded in a file, if it has any.
CREATE TABLE texts (
    file INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
    text TEXT NOT NULL
);

CREATE TABLE taxonomies (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    palette TEXT,  -- classes in the order of their number keys, as JSON; they need have no labels
    method TEXT,  -- what it is trained with, as JSON: a name and descriptors; null if untrained
    analysis INTEGER,  -- as in `sounds`; 0 if the model must be trained again
    version TEXT,  -- a hash of the model
    taught INTEGER,  -- the revision of the labels that it last tried to learn from
    model BLOB  -- a `Judge`, as `save_model` writes it
);

-- The only thing here that cannot be computed again. A labelled sound outlives its files.
CREATE TABLE labels (
    sound INTEGER NOT NULL REFERENCES sounds,
    taxonomy INTEGER NOT NULL REFERENCES taxonomies,
    class TEXT NOT NULL,
    PRIMARY KEY (sound, taxonomy)
) WITHOUT ROWID;
CREATE INDEX labels_by_class ON labels (taxonomy, class);

-- The latest changes to labels, and what each replaced, for `undo`.
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    taxonomy INTEGER NOT NULL REFERENCES taxonomies,
    summary TEXT NOT NULL,
    palette TEXT,  -- these two are the taxonomy's, before
    method TEXT
);
CREATE TABLE replaced (
    change INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE,
    sound INTEGER NOT NULL REFERENCES sounds,
    class TEXT,  -- null if it had no label
    PRIMARY KEY (change, sound)
) WITHOUT ROWID;
CREATE INDEX replaced_by_sound ON replaced (sound);

-- Sounds that have lost a reference, and may now have none.
CREATE TABLE loose (sound INTEGER NOT NULL);

-- A random number for each chunk of a source, drawn again whenever the chunk changes. A chunk is
-- 4,096 "sounds", the "names" and texts of 16,384 files, the "files" of 256 folders, or the
-- "labels" of one taxonomy.
CREATE TABLE revisions (
    source TEXT NOT NULL,
    chunk INTEGER NOT NULL,
    revision INTEGER NOT NULL DEFAULT (random()),
    PRIMARY KEY (source, chunk)
) WITHOUT ROWID;

-- What follows from a chunk: points in a space, a model's answers, an index of words.
CREATE TABLE cache (
    name TEXT NOT NULL,
    chunk INTEGER NOT NULL,
    version TEXT NOT NULL,  -- of the chunk, and of whatever computed this from it
    data BLOB NOT NULL,
    PRIMARY KEY (name, chunk)
);

-- Inserting here marks a chunk as changed.
CREATE VIEW touched (source, chunk) AS SELECT source, chunk FROM revisions;
CREATE TRIGGER touch INSTEAD OF INSERT ON touched BEGIN
    INSERT INTO revisions (source, chunk) VALUES (new.source, new.chunk)
    ON CONFLICT (source, chunk) DO UPDATE SET revision = random();
END;

CREATE TRIGGER sound_outdated AFTER UPDATE ON sounds BEGIN
    INSERT INTO touched VALUES ('sounds', old.id / 4096);
END;
CREATE TRIGGER descriptors_added AFTER INSERT ON descriptors BEGIN
    INSERT INTO touched VALUES ('sounds', new.sound / 4096);
END;
CREATE TRIGGER descriptors_deleted AFTER DELETE ON descriptors BEGIN
    INSERT INTO touched VALUES ('sounds', old.sound / 4096);
END;

CREATE TRIGGER file_added AFTER INSERT ON files BEGIN
    INSERT INTO touched VALUES ('files', new.folder / 256), ('names', new.id / 16384);
END;
CREATE TRIGGER file_changed AFTER UPDATE ON files
WHEN (old.sound, old.offline) IS NOT (new.sound, new.offline) BEGIN
    INSERT INTO touched VALUES ('files', new.folder / 256);
    INSERT INTO loose SELECT old.sound WHERE old.sound IS NOT new.sound AND old.sound NOT NULL;
END;
CREATE TRIGGER file_deleted AFTER DELETE ON files BEGIN
    INSERT INTO touched VALUES ('files', old.folder / 256), ('names', old.id / 16384);
    INSERT INTO loose SELECT old.sound WHERE old.sound NOT NULL;
END;
CREATE TRIGGER text_added AFTER INSERT ON texts BEGIN
    INSERT INTO touched VALUES ('names', new.file / 16384);
END;
CREATE TRIGGER text_deleted AFTER DELETE ON texts BEGIN
    INSERT INTO touched VALUES ('names', old.file / 16384);
END;

CREATE TRIGGER label_added AFTER INSERT ON labels BEGIN
    INSERT INTO touched VALUES ('labels', new.taxonomy);
END;
CREATE TRIGGER label_deleted AFTER DELETE ON labels BEGIN
    INSERT INTO touched VALUES ('labels', old.taxonomy);
    INSERT INTO loose VALUES (old.sound);
END;
CREATE TRIGGER replaced_deleted AFTER DELETE ON replaced BEGIN
    INSERT INTO loose VALUES (old.sound);
END;
