-- Paths are blobs, because a file's name need not be valid UTF-8.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value NOT NULL
);

-- One row for each distinct audio, however many files hold it.
CREATE TABLE sounds (
    id INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    analysis INTEGER NOT NULL,  -- version of its descriptors; 0 if a setting has outdated them
    duration REAL NOT NULL
);

-- Apart from `sounds`, so that a rescan does not page through the vectors.
CREATE TABLE descriptors (
    sound INTEGER PRIMARY KEY REFERENCES sounds ON DELETE CASCADE,
    vector BLOB NOT NULL  -- the set "all", as little-endian float32
);

CREATE TABLE folders (
    id INTEGER PRIMARY KEY,
    path BLOB NOT NULL UNIQUE,
    root BLOB,  -- the scanned folder through which it was first reached
    error TEXT
);

CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    folder INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
    name BLOB NOT NULL,
    size INTEGER NOT NULL,
    modified INTEGER NOT NULL,  -- mtime, in nanoseconds
    changed INTEGER NOT NULL,  -- ctime, in nanoseconds
    sound INTEGER REFERENCES sounds,  -- null if it failed
    problem TEXT,  -- why it failed, or else its warnings
    offline INTEGER NOT NULL DEFAULT 0,
    UNIQUE (folder, name)
);
CREATE INDEX files_by_sound ON files (sound, modified);

-- Shares its row ids with `files`.
CREATE VIRTUAL TABLE words USING fts5(name, folder, tokenize = 'unicode61 remove_diacritics 2');
CREATE TRIGGER forget_words AFTER DELETE ON files BEGIN
    DELETE FROM words WHERE rowid = old.id;
END;

CREATE TABLE taxonomies (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    method TEXT,  -- what the model was trained with, as JSON: its name and descriptors
    model BLOB,  -- a `Judge`, as `save_model` writes it
    analysis INTEGER  -- as in `sounds`
);

-- The only thing here that cannot be computed again. A labelled sound outlives its files.
CREATE TABLE labels (
    sound INTEGER NOT NULL REFERENCES sounds,
    taxonomy INTEGER NOT NULL REFERENCES taxonomies,
    class TEXT NOT NULL,
    PRIMARY KEY (sound, taxonomy)
) WITHOUT ROWID;

-- A cache of what follows from descriptors: points in a space, a model's answers, character.
CREATE TABLE derived (
    chunk INTEGER NOT NULL,  -- covers 4,096 sound ids
    name TEXT NOT NULL,
    version TEXT NOT NULL,  -- of whatever computed it
    sounds BLOB NOT NULL,  -- little-endian int64
    matrix BLOB NOT NULL,  -- little-endian float32, a row for each sound
    PRIMARY KEY (chunk, name)
);
CREATE TRIGGER outdate_derived_on_insert AFTER INSERT ON descriptors BEGIN
    DELETE FROM derived WHERE chunk = new.sound / 4096;
END;
CREATE TRIGGER outdate_derived_on_delete AFTER DELETE ON descriptors BEGIN
    DELETE FROM derived WHERE chunk = old.sound / 4096;
END;
