BEGIN TRANSACTION;
CREATE TABLE activities (
	room TEXT NOT NULL, 
	item TEXT NOT NULL, 
	setup JSON NOT NULL, 
	phase INTEGER NOT NULL, 
	started BIGINT NOT NULL, 
	revision BIGINT NOT NULL, 
	PRIMARY KEY (room, item), 
	FOREIGN KEY(room) REFERENCES rooms (code) ON DELETE CASCADE
);
INSERT INTO "activities" VALUES('R7BMM7','hard-margin.width','{"kind": "step"}',1,6,6);
INSERT INTO "activities" VALUES('R7BMM7','poll','{"kind": "poll", "question": "Which?", "choices": ["This", "That"], "answer": 0}',0,8,8);
INSERT INTO "activities" VALUES('R7BMM7','points','{"kind": "points", "kernel": "linear", "C": 10.0, "each": 3}',0,11,11);
INSERT INTO "activities" VALUES('R7BMM7','line','{"kind": "line", "points": [[3.0, 3.0, 1], [4.0, 3.0, 1], [1.0, 1.0, -1]], "view": {"x": [0.5800000000000001, 4.42], "y": [0.08000000000000007, 3.92]}, "svm": {"w": [0.5, 0.5], "b": -2.0, "margin": 1.414213562373095}}',4,14,17);
INSERT INTO "activities" VALUES('R7BMM7','week','{"kind": "homework", "assignment": "Week 3", "kinds": ["hard-margin"]}',0,18,18);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE entries (
	student INTEGER NOT NULL, 
	item TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	room TEXT NOT NULL, 
	value JSON NOT NULL, 
	sent_order BIGINT NOT NULL, 
	revision BIGINT NOT NULL, 
	PRIMARY KEY (student, item, kind), 
	FOREIGN KEY(student) REFERENCES students (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES(1,'hard-margin.width','answer','R7BMM7','{"choice": 1}',0,4);
INSERT INTO "entries" VALUES(1,'hard-margin.width','progress','R7BMM7','{"done": true}',0,5);
INSERT INTO "entries" VALUES(2,'hard-margin.width','late','R7BMM7','{"choice": 0}',0,7);
INSERT INTO "entries" VALUES(1,'poll','answer','R7BMM7','{"choice": 0}',0,10);
INSERT INTO "entries" VALUES(1,'points','answer','R7BMM7','{"points": [[3.0, 3.0, 1], [4.0, 3.0, 1], [1.0, 1.0, -1]]}',0,13);
INSERT INTO "entries" VALUES(1,'line','answer','R7BMM7','{"line": [0.0, 2.0, 1.0, 2.0], "errors": 0, "margin": 1.0}',0,16);
INSERT INTO "entries" VALUES(1,'week/hard-margin','hand-in','R7BMM7','{"number": "42", "answer": {"b": "1"}, "score": 0, "out_of": 3}',0,19);
CREATE TABLE rooms (
	code TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	request_digest TEXT NOT NULL, 
	network TEXT NOT NULL, 
	title TEXT NOT NULL, 
	open BOOLEAN NOT NULL, 
	paused BOOLEAN NOT NULL, 
	show_names BOOLEAN NOT NULL, 
	stage JSON NOT NULL, 
	staged_at BIGINT NOT NULL, 
	created_at BIGINT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	revision BIGINT NOT NULL, 
	staged BIGINT NOT NULL, 
	announced BIGINT NOT NULL, 
	pruned BIGINT NOT NULL, 
	marked BIGINT NOT NULL, 
	exported BIGINT NOT NULL, vouched BIGINT DEFAULT '0' NOT NULL, barred JSON DEFAULT '[]' NOT NULL, 
	PRIMARY KEY (code), 
	CONSTRAINT rooms_request UNIQUE (request_digest)
);
INSERT INTO "rooms" VALUES('R7BMM7','f3a2a08c3923a942db9d0cadedf15685','12fc85c29b93d036415ad851cd622b77e8a1da46662cd31c33f048fd46598d81','yLX','Week 7',1,0,0,'{"kind": "activity", "item": "line"}',1798885113,1798885112,1814445426,26,15,26,26,19,0,0,'["yLX/hOp"]');
CREATE TABLE server_secrets (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE students (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	room TEXT NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	token_digest TEXT NOT NULL, 
	network TEXT NOT NULL, 
	pass_code TEXT, 
	number TEXT, 
	revision BIGINT NOT NULL, browser TEXT DEFAULT '' NOT NULL, joined_ms BIGINT DEFAULT '0' NOT NULL, 
	FOREIGN KEY(room) REFERENCES rooms (code) ON DELETE CASCADE, 
	CONSTRAINT students_name UNIQUE (room, name_key), 
	CONSTRAINT students_token UNIQUE (room, token_digest)
);
INSERT INTO "students" VALUES(1,'R7BMM7','Ann','ann','815235c0ade7ce39b7f9a5e2a54c87ce2e13ce9c767ace59ca111c7a6e3660de','yLX',NULL,'42',19,'',0);
INSERT INTO "students" VALUES(2,'R7BMM7','李华','李华','0b7b257ec5219b58edf59e2029a8614a91b322e2658ec45bb30c8ab586f6e509','yLX',NULL,NULL,3,'',0);
INSERT INTO "students" VALUES(3,'R7BMM7','Bot 0','bot0','e8167b7ccfa13b9a198b0e0b192d6a05bceeebc23781e67881e32ead8281153c','yLX',NULL,NULL,20,'t0m',1798893426354);
INSERT INTO "students" VALUES(4,'R7BMM7','Bot 1','bot1','a0a967e1878808e7c1047f2532df974166aa85d4e9cf217b6bcd93d3c02d834c','yLX',NULL,NULL,21,'t0m',1798893426359);
INSERT INTO "students" VALUES(5,'R7BMM7','Bot 2','bot2','3cd83bc96e0cb1a26249a2d3e1f1698cfffe59d86102f64040a1045d8e048c5e','yLX',NULL,NULL,22,'t0m',1798893426361);
INSERT INTO "students" VALUES(6,'R7BMM7','Bot 3','bot3','781dc0dd7c154bf60be0de1721cc938a43453e11bbaae7e1308045360a5db14e','yLX',NULL,NULL,23,'t0m',1798893426363);
INSERT INTO "students" VALUES(7,'R7BMM7','Bot 4','bot4','c10190d3de04d3b945c0995c671da20d87bdc106853a1f52d69c154e66e0ea4f','yLX',NULL,NULL,24,'t0m',1798893426366);
CREATE INDEX entries_news ON entries (room, revision);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('students',8);
COMMIT;
