BEGIN TRANSACTION;
CREATE TABLE agents (
	pubkey TEXT NOT NULL, 
	name TEXT NOT NULL, 
	first_start BIGINT NOT NULL, 
	pruned_before BIGINT, 
	started_at DOUBLE NOT NULL, 
	stopped_at DOUBLE, 
	checked_at DOUBLE, 
	problem TEXT, 
	program TEXT, 
	PRIMARY KEY (pubkey)
);
INSERT INTO "agents" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','scout',1798312880,NULL,1.79831288078957152371e+09,1.79831289639677548413e+09,1.7983128809574210644e+09,NULL,'puppet 1');
INSERT INTO "agents" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','helper',1798312880,NULL,1.79831288085873293881e+09,1.7983128964110770226e+09,1.79831288096447753904e+09,NULL,'puppet 1');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE approvals (
	id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	request TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	title TEXT NOT NULL, 
	scope TEXT, 
	post INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	reaction TEXT, 
	decided_at DOUBLE, 
	confirmed_at DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "approvals" VALUES('c8280ea3e681','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541','jira','{"project":"OPS","description":"It broke.","type":"Task","summary":"A fault"}','A fault',NULL,2,'used',1.79831288206845164301e+09,1.79857208206845164293e+09,'{"id":"6c32634fcf67d8adb5e392d0e3a4c3cba5055406fd54c9986ce63875259acdb8","pubkey":"5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd","created_at":1798312883,"kind":7,"tags":[["e","845ebd17fcc0492c3dd8874b717be37a58ae4cccb6a140206c65cbd5156c051f"]],"content":"✅","sig":"c510a98b0685f40221f0f3ab3999a7d55d587ab53226c6c971270fb0cb4da44c495b99d85dee57f0564165dd2742399e6c469960e5447a255a360879ac1f6d25"}',1.79831288306457829479e+09,1.79831288306457829479e+09);
INSERT INTO "approvals" VALUES('6747b179ed4e','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b','jira','{"project":"OPS","description":"It broke.","type":"Task","summary":"A fault"}','A fault',NULL,8,'open',1.79831288292119574547e+09,1.79857208292119574548e+09,NULL,NULL,1.79831288448835229874e+09);
INSERT INTO "approvals" VALUES('c0fed9490961','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c','jira','{"project":"OPS","description":"It broke.","type":"Task","summary":"A fault"}','A fault',NULL,11,'used',1.79831288378433871272e+09,1.79857208378433871273e+09,'{"id":"e34b52ef64fb779e6418789c45ab90c9e91778a05ca6f6b65d25822818b50e01","pubkey":"5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd","created_at":1798312883,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c","","reply"]],"content":"!approve","sig":"0e753bcf71c707f0aa6e071a955f3432debff7967f1701984d191bdbeea2939e9041df1c31e61b7048d72a3d9d5992d86202bdedebe202b8e84808bb7abb921e"}',1.79831288416267919536e+09,1.79831288416267919536e+09);
CREATE TABLE channels (
	agent TEXT NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	direct BOOLEAN NOT NULL, 
	members TEXT, 
	read_from BIGINT NOT NULL, 
	PRIMARY KEY (agent, id)
);
INSERT INTO "channels" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','bdf07d8d-9c30-42e3-b1c6-ea1396c51628','general',0,NULL,1798312880);
INSERT INTO "channels" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','bdf07d8d-9c30-42e3-b1c6-ea1396c51628','general',0,NULL,1798312880);
CREATE TABLE contracts (
	name TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	proposer TEXT NOT NULL, 
	partner TEXT NOT NULL, 
	terms TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	agreed_at DOUBLE, 
	PRIMARY KEY (name, version)
);
CREATE TABLE counters (
	agent TEXT NOT NULL, 
	name TEXT NOT NULL, 
	label TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	PRIMARY KEY (agent, name, label)
);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','starts','',1.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','starts','',1.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','turns','answered',6.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','retries','',2.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','tool_calls','',4.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','time','',1.41587889999982508015e+00);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','requests','answered',6.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','replies','1',6.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','reply_time','',4.78486323356628417968e+00);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','replies','5',1.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','turns','answered',2.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','retries','',0.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','tool_calls','',0.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','time','',2.2393244999875605572e-02);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','requests','answered',1.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','replies','1',1.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','reply_time','',4.95023965835571289062e-01);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','turns','empty',1.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','requests','empty',1.0);
CREATE TABLE drafts (
	id TEXT NOT NULL, 
	approval TEXT NOT NULL, 
	state TEXT NOT NULL, 
	not_before DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	sent_at DOUBLE, 
	approver TEXT, 
	"key" TEXT, 
	problem TEXT, 
	told_of_delay BOOLEAN NOT NULL, 
	told BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "drafts" VALUES('c8280ea3e681','c8280ea3e681','filed',0.0,0,1.79831288332843232152e+09,'5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd','OPS-1',NULL,0,1);
INSERT INTO "drafts" VALUES('6747b179ed4e','6747b179ed4e','waiting',0.0,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "drafts" VALUES('c0fed9490961','c0fed9490961','filed',0.0,0,1.79831288447232699395e+09,'5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd','OPS-2',NULL,0,1);
CREATE TABLE episodes (
	seq INTEGER NOT NULL, 
	incident TEXT NOT NULL, 
	monitor TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	target TEXT NOT NULL, 
	down_at DOUBLE NOT NULL, 
	up_at DOUBLE, 
	changed_at DOUBLE NOT NULL, 
	flaps INTEGER NOT NULL, 
	told TEXT NOT NULL, 
	told_flaps INTEGER NOT NULL, 
	told_fallback TEXT NOT NULL, 
	PRIMARY KEY (seq)
);
INSERT INTO "episodes" VALUES(1,'469c1e355a28','id/1','down','monitor 1','timeout','',1798174800.0,NULL,1.79831288398930501937e+09,0,'down',0,'nothing');
CREATE TABLE grants (
	budget TEXT NOT NULL, 
	times INTEGER NOT NULL, 
	thread TEXT NOT NULL, 
	granted_at DOUBLE NOT NULL, 
	PRIMARY KEY (budget)
);
CREATE TABLE handoffs (
	event_id TEXT NOT NULL, 
	taker TEXT NOT NULL, 
	giver TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	home TEXT NOT NULL, 
	event TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	state TEXT NOT NULL, 
	made_at DOUBLE NOT NULL, 
	due_at DOUBLE NOT NULL, 
	PRIMARY KEY (event_id, taker)
);
INSERT INTO "handoffs" VALUES('852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312882,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["p","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","answer","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b"],["beekeep","chain","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b","1"]],"content":"@helper over to you.","sig":"895efed35eeadeb8e05d5b9046aa49f1ad1dc9cdcc75b9ad0b6abf633c4e6ba086e8394161f8cc4c40bb936db3f21b05b6bd979dafd07220676a33405ce76f28"}','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b','closed',1.79831288229779219633e+09,1.79832368229779219624e+09);
CREATE TABLE incidents (
	id TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	is_outage BOOLEAN NOT NULL, 
	opened_at DOUBLE NOT NULL, 
	grown_at DOUBLE NOT NULL, 
	root_post INTEGER, 
	announced_at DOUBLE, 
	needs_reminder BOOLEAN NOT NULL, 
	has_news BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "incidents" VALUES('469c1e355a28','general',1,1.79831288398930501937e+09,1.79831288398930501937e+09,15,1.79831288652976298333e+09,1,0);
CREATE TABLE jira_calls (
	id TEXT NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	question TEXT NOT NULL, 
	answer TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "jira_calls" VALUES('ef9274d65274b07f',1.79831288165326166157e+09,'{"check":{"project":"OPS","description":"It broke.","issue":null,"type":"Task","summary":"A fault","priority":null,"labels":[],"components":[],"assignee":null,"parent":null,"fields":{}},"read":null,"search":"","limit":10}','{"status":"ok","lines":[]}');
INSERT INTO "jira_calls" VALUES('7d30c1abcb33bb06',1.79831288271517229079e+09,'{"check":{"project":"OPS","description":"It broke.","issue":null,"type":"Task","summary":"A fault","priority":null,"labels":[],"components":[],"assignee":null,"parent":null,"fields":{}},"read":null,"search":"","limit":10}','{"status":"ok","lines":[]}');
INSERT INTO "jira_calls" VALUES('1729770aafacb4d1',1.79831288335924291605e+09,'{"check":{"project":"OPS","description":"It broke.","issue":null,"type":"Task","summary":"A fault","priority":null,"labels":[],"components":[],"assignee":null,"parent":null,"fields":{}},"read":null,"search":"","limit":10}','{"status":"ok","lines":["OPS-1 [Open] A fault"]}');
CREATE TABLE jobs (
	id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	request TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	task TEXT NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	starts INTEGER NOT NULL, 
	approval TEXT, 
	ended_at DOUBLE, 
	PRIMARY KEY (id)
);
CREATE TABLE leases (
	job TEXT NOT NULL, 
	holder TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (job)
);
CREATE TABLE notes (
	agent TEXT NOT NULL, 
	name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (agent, name)
);
INSERT INTO "notes" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','hive','Clover 🐝');
CREATE TABLE offered_models (
	agent TEXT NOT NULL, 
	choices TEXT NOT NULL, 
	usual TEXT NOT NULL, 
	PRIMARY KEY (agent)
);
INSERT INTO "offered_models" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','{"small": "", "big": ""}','');
INSERT INTO "offered_models" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','{"small": "", "big": ""}','');
CREATE TABLE orders (
	seq INTEGER NOT NULL, 
	agent TEXT NOT NULL, 
	verb TEXT NOT NULL, 
	thread TEXT, 
	only_for TEXT, 
	"by" TEXT NOT NULL, 
	given_at DOUBLE NOT NULL, 
	stored_at DOUBLE NOT NULL, 
	done BOOLEAN NOT NULL, 
	PRIMARY KEY (seq)
);
CREATE TABLE outbox (
	seq INTEGER NOT NULL, 
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	event TEXT NOT NULL, 
	purpose TEXT NOT NULL, 
	once TEXT, 
	state TEXT NOT NULL, 
	stored_at DOUBLE NOT NULL, 
	settled_at DOUBLE, 
	PRIMARY KEY (seq), 
	CONSTRAINT posted_once UNIQUE (once)
);
INSERT INTO "outbox" VALUES(1,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"1a91f8d488d6328182caf347e7436d0c7da7d79d287a278f6a2d9e3b7eab7a51","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312881,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["beekeep","answer","9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5"]],"content":"Noted.","sig":"03a6d4cbe0529bcb9dc597dd2cc709eb8fb7616be53ae7170968ba14d86727837d6ec2fda8d62fa4c7c552c6cee0eecf8f77d606c76dba43e5dd34ea916906e7"}','answer',NULL,'delivered',1.79831288139757323272e+09,1.7983128814337449074e+09);
INSERT INTO "outbox" VALUES(2,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"845ebd17fcc0492c3dd8874b717be37a58ae4cccb6a140206c65cbd5156c051f","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312882,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["beekeep","notice","approval"],["beekeep","draft","c8280ea3e681"],["beekeep","approval","c8280ea3e681","d84834c199003360cc2ba452f5931d3aa2c9e8f2ead415a3edef8b9d8dc37814"]],"content":"📝 Draft `c8280ea3e681` of a Jira issue:\n\n```text\nProject: OPS\nType: Task\nSummary: A fault\n```\n```text\nIt broke.\n```\n\nAn approver reacts ✅ to file this, or ❌ to reject it. Without reactions, reply `!approve` or `!reject`. It expires in 3d. The issue will also say who approved it and where it came from, and carry the mark `beekeep-c8280ea3e681`.","sig":"7a4b9e3a1903ad8655308f0cb5b35d1c41f90dc61f6b73eba41f4daa4d7d7621c6e7a792a7ef98c73dd0acc7b89128af62787ecb81edbe1bf313319ab53a1796"}','notice',NULL,'delivered',1.79831288206845164301e+09,1.79831288209758090972e+09);
INSERT INTO "outbox" VALUES(3,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"7d08e1d169befa21bb9dd2f1d1fe6ae3f6f19af4803b55de5104c2880cd8f26b","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312883,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["beekeep","answer","d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541"]],"content":"Drafted.","sig":"681bde97eeffb5730aff940ae58c2f42915284639f5b79034bee2bc91b29675330cf6ad68d7cb516facedc298563e25b3dcf7abd5752eca135a3359fe2d5eb69"}','answer',NULL,'delivered',1.79831288210376787181e+09,1.79831288213158774378e+09);
INSERT INTO "outbox" VALUES(4,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312882,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["p","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","answer","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b"],["beekeep","chain","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b","1"]],"content":"@helper over to you.","sig":"895efed35eeadeb8e05d5b9046aa49f1ad1dc9cdcc75b9ad0b6abf633c4e6ba086e8394161f8cc4c40bb936db3f21b05b6bd979dafd07220676a33405ce76f28"}','answer',NULL,'delivered',1.79831288229208612443e+09,1.79831288229792571071e+09);
INSERT INTO "outbox" VALUES(5,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"dab693182be3116c3ce50200277988ca279912e9ccc826628c149b71fc3384e3","pubkey":"4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d","created_at":1798312882,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b","","reply"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"],["beekeep","answer","852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd"],["beekeep","return","852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","chain","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b","2"]],"content":"Hello.","sig":"eb6a7ca357c1ee0ae0193199e60e30984892a8f04410d020a924f55b7ac340e2dd9cc39b946ccf7b19cf025b262a4d312667c03bc09f09dc5a58f80302553c44"}','answer',NULL,'delivered',1.79831288244676542288e+09,1.79831288249502396587e+09);
INSERT INTO "outbox" VALUES(6,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"eadc0d405c7326f0270d56d4f5e3836cebc4ff66f8705b325a7dabcd2f7da448","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312883,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["beekeep","answer","dab693182be3116c3ce50200277988ca279912e9ccc826628c149b71fc3384e3"]],"content":"Hello.","sig":"16f935b5a5585ced43dca53311cd6c909b756459de54f652167de82821a7312804fbad00276644e588d561a581c799368d082cc7975552e9117c553560d557f6"}','answer',NULL,'delivered',1.79831288253634953501e+09,1.79831288254719686512e+09);
INSERT INTO "outbox" VALUES(7,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"05247c0f6d8636ffd6c9b8d8744d28590947e34c228ae958a842da2cb0661d10","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312882,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["beekeep","notice","failed","6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958"]],"content":"⚠️ scout gave no answer: its model returned nothing, even when asked again. Mention scout to try again. `beekeep why 6daf16741dff` has the details.","sig":"b52e930aaf1777c7e50e3b6e2d7eeb6213165ff0a95e2f552bbf75895e6880decf2f419d34359cfa484d223845de037b22b254fcb0061ee830f98cc9b9ed68d6"}','notice',NULL,'delivered',1.79831288254121732716e+09,1.79831288255620980265e+09);
INSERT INTO "outbox" VALUES(8,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"98d7f42109f4db80ce91a065772d9ceeb28f5236e96cab8da45543f0af8a2cba","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312882,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["beekeep","notice","approval"],["beekeep","draft","6747b179ed4e"],["beekeep","approval","6747b179ed4e","d84834c199003360cc2ba452f5931d3aa2c9e8f2ead415a3edef8b9d8dc37814"]],"content":"📝 Draft `6747b179ed4e` of a Jira issue:\n\n```text\nProject: OPS\nType: Task\nSummary: A fault\n```\n```text\nIt broke.\n```\n\nAn approver reacts ✅ to file this, or ❌ to reject it. Without reactions, reply `!approve` or `!reject`. It expires in 3d. The issue will also say who approved it and where it came from, and carry the mark `beekeep-6747b179ed4e`.","sig":"978a61fb182bd39cc6a3a663b37b3d4105df5c7a749a635d8dc2f1977338b75e3e30f9ecde3e183af7faf83ec9056d78d2f72cf44a707852f8680b2459d11f22"}','notice',NULL,'delivered',1.79831288292119574547e+09,1.79831288294065332411e+09);
INSERT INTO "outbox" VALUES(9,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"e7b9353a0a21e1bf3ed07d12be321772c48ae6b5578c812608c00b96c69f5f95","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312883,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["beekeep","answer","24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b"]],"content":"Drafted.","sig":"7b6bceb19437e9b5fd8ddb68bcfa1e82daaa70462719891dd434538437105e4b32e271fce579868971a75263b8a850828a33873b643311fdb3aa8860ae432258"}','answer',NULL,'delivered',1.79831288295060086248e+09,1.79831288296739435191e+09);
INSERT INTO "outbox" VALUES(10,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"f3205000e44a3180a835da17e2ccbca40c7162b57bd1ab3e8f7e60e0c7da953f","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312884,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541","","reply"],["beekeep","notice","filed"],["beekeep","draft","c8280ea3e681"]],"content":"🎫 Filed [OPS-1](http://127.0.0.1:44247/browse/OPS-1) from draft `c8280ea3e681`, which me approved.","sig":"22f09642baddfad1054d1fd3ee170f47e312c752de13ae1b0d9cf1069475fd1887b661ce43251b4486c5f12c3471d4e71fefba573c4fe420f6704dabbb6048ba"}','notice',NULL,'delivered',1.79831288345257401467e+09,1.79831288346842408177e+09);
INSERT INTO "outbox" VALUES(11,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"c2102f9b1d7816f3592db34b8d876ee596a5842d9644b7c28913a9548e15dd7e","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312883,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["beekeep","notice","approval"],["beekeep","draft","c0fed9490961"],["beekeep","approval","c0fed9490961","d84834c199003360cc2ba452f5931d3aa2c9e8f2ead415a3edef8b9d8dc37814"]],"content":"📝 Draft `c0fed9490961` of a Jira issue:\n\n```text\nProject: OPS\nType: Task\nSummary: A fault\n```\n```text\nIt broke.\n```\n\nIt may duplicate:\n- [OPS-1](http://127.0.0.1:44247/browse/OPS-1) `[Open] A fault`\n\nAn approver reacts ✅ to file this, or ❌ to reject it. Without reactions, reply `!approve` or `!reject`. It expires in 3d. The issue will also say who approved it and where it came from, and carry the mark `beekeep-c0fed9490961`.","sig":"dbfd2c347832c5a94d1c93c1bfb63cd703c4880f5e16e3f93d4c8669c0fef833149fb58c8dd95307aba69ea949aeab386ffc0d934d230411d45ede1e0ad22fc6"}','notice',NULL,'delivered',1.79831288378433871272e+09,1.79831288380297923089e+09);
INSERT INTO "outbox" VALUES(12,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"2547d4013b05a99868a57aa3f93ad591a303ff3678407112c388396199d2e6a8","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312884,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["beekeep","answer","f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c"]],"content":"Drafted.","sig":"0318042f6facfbe1a50778f94ead50f7b380c4e439013307e0505209e002419305bd22edefb601279f3d4308ecf0ac2a17bd0ff813dc25752977ccd9aa9fce7d"}','answer',NULL,'delivered',1.79831288381941771506e+09,1.7983128838508038521e+09);
INSERT INTO "outbox" VALUES(13,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"127acf67cd78535fa4b3be8d44e0d15519de2d4124afec95eda22b8f9da37a7b","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312885,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["beekeep","notice","command"],["beekeep","message","c0843c39e4ebe9311b1cd354c042e55a2cd7a8b6a4e37f88cee589fb0cd55431"]],"content":"ℹ️ From its next turn in this thread, scout uses `big`.","sig":"f261eaf9403a22e136a6a6fb6da429c6e848b0cccc89f5fa0f512342e6a0bce4b42abd7ab5c39bc26ef38ca08f1106a8f8198df0c47f9357154e3512886630b9"}','notice','command/c0843c39e4ebe9311b1cd354c042e55a2cd7a8b6a4e37f88cee589fb0cd55431','delivered',1.79831288393467259405e+09,1.79831288396182775498e+09);
INSERT INTO "outbox" VALUES(14,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"60aa2746c4dc5f1322e3eeaf7631d6c4a51c610126fcb3aeca4d55d3d2b33195","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312886,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c","","reply"],["beekeep","notice","filed"],["beekeep","draft","c0fed9490961"]],"content":"🎫 Filed [OPS-2](http://127.0.0.1:44247/browse/OPS-2) from draft `c0fed9490961`, which me approved.","sig":"79f51a7b229c4ab32946c332d48e97a7fc864e735ec7b16ec92dc4da7f12fd6ea338f9c7b0e879589b45d7835df90d8aabb305ecff0a5346d7dc97264b89d0c3"}','notice',NULL,'delivered',1.79831288510577416424e+09,1798312885.13305);
INSERT INTO "outbox" VALUES(15,'1c0b7434ae46c1a62118b8e810ba00aa4870d20a02be90e8017ff08c64812ddb','alarm-469c1e355a28/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"7ba46152d5640019e9bc022839a0a996d0e41c9803369b13435de1e7fab5f7ac","pubkey":"1c0b7434ae46c1a62118b8e810ba00aa4870d20a02be90e8017ff08c64812ddb","created_at":1798312886,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["beekeep","alarm","469c1e355a28"]],"content":"🔴 `monitor 1` is down since 05:00:00 UTC on 25 Dec: `timeout`\n\n@me","sig":"96db37378ecdc552dbc335acdb34553b8df82f2ea5737fec42d7ba8d5e66881deaa8ba386260642f153e478118dd68cb84c10144eff95e528a81f2d26ac47498"}','notice',NULL,'delivered',1.79831288652976298333e+09,1.7983128865763988495e+09);
INSERT INTO "outbox" VALUES(16,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','3d6b5f5c7b0e955dc696a68bfa597e44d80790d2db5f7e4159b980c27f8066a8/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"c600583060435c40d447707b2f4cdc34d0468b58b7974f45d966dbfc913e0bed","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312896,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","3d6b5f5c7b0e955dc696a68bfa597e44d80790d2db5f7e4159b980c27f8066a8","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["beekeep","notice","paused"]],"content":"⏸️ root has paused scout. Requests are kept until an owner says `!resume`.","sig":"9b00b75032c369eee88e7113486e1bb0c235c87e418852f26f9c53e7c9efc5d07e9f453d847e27577874855fac55335ca7ad4be42aa790760032e2d50abb8f17"}','notice','paused/@de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0/1798312895.9166064','delivered',1.79831289621363496784e+09,1.79831289622500443458e+09);
CREATE TABLE partners (
	thread TEXT NOT NULL, 
	person TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	PRIMARY KEY (thread, person)
);
INSERT INTO "partners" VALUES('9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288143020510666e+09);
INSERT INTO "partners" VALUES('d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288212691736217e+09);
INSERT INTO "partners" VALUES('2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288254709720612e+09);
INSERT INTO "partners" VALUES('6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288238038277628e+09);
INSERT INTO "partners" VALUES('24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288296725702287e+09);
INSERT INTO "partners" VALUES('f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288385077309611e+09);
INSERT INTO "partners" VALUES('3d6b5f5c7b0e955dc696a68bfa597e44d80790d2db5f7e4159b980c27f8066a8/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831289620880460742e+09);
CREATE TABLE pauses (
	account TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	advice TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	until DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	PRIMARY KEY (account)
);
INSERT INTO "pauses" VALUES('@de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','paused','root',1.79831289591660642619e+09,1000000000000.0,0);
INSERT INTO "pauses" VALUES('@4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','paused','root',1.79831289591660642619e+09,1000000000000.0,0);
CREATE TABLE requests (
	seq INTEGER NOT NULL, 
	event_id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	event TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	received_at DOUBLE NOT NULL, 
	state TEXT NOT NULL, 
	verdict TEXT NOT NULL, 
	held BOOLEAN NOT NULL, 
	crashes INTEGER NOT NULL, 
	interruptions INTEGER NOT NULL, 
	resets INTEGER NOT NULL, 
	turn INTEGER, 
	outcome TEXT, 
	closing_post INTEGER, 
	ended_at DOUBLE, 
	PRIMARY KEY (seq), 
	CONSTRAINT one_request_for_each_agent UNIQUE (event_id, agent)
);
INSERT INTO "requests" VALUES(1,'9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5","pubkey":"5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd","created_at":1798312881,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"remember","sig":"5def47ba6fb1ae9d7d9b6fb215118f688086addf192c27ebdd812b5a38fb25c6949b25383e7e646730074e9960dcc6d9c1f41fe20e6c896d3b08a495794eb0de"}',1798312881,1.79831288113904404638e+09,'done','mentioned',0,0,0,0,1,'answered',1,1.7983128814337449074e+09);
INSERT INTO "requests" VALUES(2,'d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541","pubkey":"5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd","created_at":1798312881,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"ticket","sig":"79c955d3616df039f2d7ba6a95e9df72a60b8b0fde0eaa61bb10e4e4db040245bcf7b3b46a816ad9dce0f117fad8130b498787790c225429a74c8969e44728d4"}',1798312881,1.79831288147787785535e+09,'done','mentioned',0,0,0,0,2,'answered',3,1.79831288213158774378e+09);
INSERT INTO "requests" VALUES(3,'2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b","pubkey":"5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd","created_at":1798312882,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"delegate","sig":"4362410019bdb23613d8d00fbaef8e5895bec8b3807b70428821e896248c8bd82b1b33f91c212f4bd237b3570dac8795d55ff8b31b048e92783e1d39670615f0"}',1798312882,1.79831288219514632219e+09,'done','mentioned',0,0,0,0,3,'answered',4,1.79831288229792571071e+09);
INSERT INTO "requests" VALUES(4,'852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798312882,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b","","reply"],["p","5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd"],["p","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","answer","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b"],["beekeep","chain","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b","1"]],"content":"@helper over to you.","sig":"895efed35eeadeb8e05d5b9046aa49f1ad1dc9cdcc75b9ad0b6abf633c4e6ba086e8394161f8cc4c40bb936db3f21b05b6bd979dafd07220676a33405ce76f28"}',1798312882,1.79831288229803085325e+09,'done','mentioned',0,0,0,0,4,'answered',5,1.79831288249502396587e+09);
INSERT INTO "requests" VALUES(5,'6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958","pubkey":"5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd","created_at":1798312882,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"nothing","sig":"51275b68ab8f6f87d41b470ca7669609ba41d0a1dc1b40a24b2eb1d79629c953a5e4e8d7dc3e1cbf19dfabea93552c520d7f46980a3a230146d7441984314cfa"}',1798312882,1.79831288238038277628e+09,'done','mentioned',0,0,0,0,5,'empty',7,1.79831288255620980265e+09);
INSERT INTO "requests" VALUES(6,'dab693182be3116c3ce50200277988ca279912e9ccc826628c149b71fc3384e3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"dab693182be3116c3ce50200277988ca279912e9ccc826628c149b71fc3384e3","pubkey":"4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d","created_at":1798312882,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["e","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b","","reply"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"],["beekeep","answer","852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd"],["beekeep","return","852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","chain","2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b","2"]],"content":"Hello.","sig":"eb6a7ca357c1ee0ae0193199e60e30984892a8f04410d020a924f55b7ac340e2dd9cc39b946ccf7b19cf025b262a4d312667c03bc09f09dc5a58f80302553c44"}',1798312882,1.79831288249491357805e+09,'done','returned',0,0,0,0,6,'answered',6,1.79831288254719686512e+09);
INSERT INTO "requests" VALUES(7,'24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b","pubkey":"5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd","created_at":1798312882,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"ticket","sig":"516bccda3fbe03864fd100f1d429e0b442ffbb5b401e17ee51edd51c0ebcb3712da278d15df36421c75abcee3405191a6fcfb16addf64b0c41c9ead57c26d207"}',1798312882,1.79831288258233952526e+09,'done','mentioned',0,0,0,0,7,'answered',9,1.79831288296739435191e+09);
INSERT INTO "requests" VALUES(8,'f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c","pubkey":"5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd","created_at":1798312883,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"ticket","sig":"8827f6997e46c704d5f4fd77dac55e85ff88d8d285c5b0ac5962ca82da3a77dadb2de2d2ffc77c8d821794627ecbaf5aab6e50929ae06a9131e05b1ce348bd6e"}',1798312883,1.79831288306227898591e+09,'done','mentioned',0,0,0,0,8,'answered',12,1.7983128838508038521e+09);
INSERT INTO "requests" VALUES(9,'3d6b5f5c7b0e955dc696a68bfa597e44d80790d2db5f7e4159b980c27f8066a8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','3d6b5f5c7b0e955dc696a68bfa597e44d80790d2db5f7e4159b980c27f8066a8/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','{"id":"3d6b5f5c7b0e955dc696a68bfa597e44d80790d2db5f7e4159b980c27f8066a8","pubkey":"5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd","created_at":1798312896,"kind":9,"tags":[["h","bdf07d8d-9c30-42e3-b1c6-ea1396c51628"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"This one waits.","sig":"5b5fd90dc628c89d0e5474347bbd5c40130d45d9b1b2292d848308d63a9e610060c274403e7f363d94659ca0e3d066d4441a4e444dd580e9535abd453a22a7b3"}',1798312896,1.79831289620880460742e+09,'queued','mentioned',1,0,0,0,NULL,NULL,NULL,NULL);
CREATE TABLE results (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	body TEXT NOT NULL, 
	stored_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "results" VALUES('task-a9a88f3fbb78','task','{"id":"a9a88f3fbb78","agent":"helper","goal":"Count the bees.","started_at":1798312891.549769,"state":"succeeded","result":"Hello.","spend":{"turns":1,"tool_calls":0,"time":0.015732458000002225,"tokens":null,"cost":null,"partial":true}}',1.79831289182496452329e+09);
CREATE TABLE schedules (
	name TEXT NOT NULL, 
	checked_at DOUBLE NOT NULL, 
	post INTEGER, 
	PRIMARY KEY (name)
);
INSERT INTO "schedules" VALUES('report',1.79831288078879117961e+09,NULL);
CREATE TABLE sessions (
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	id TEXT NOT NULL, 
	setup TEXT NOT NULL, 
	briefing TEXT NOT NULL, 
	shown TEXT NOT NULL, 
	cost DOUBLE NOT NULL, 
	used_at DOUBLE NOT NULL, 
	PRIMARY KEY (agent, thread)
);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','session-16241-1','8d08f2862fdedbf6','abf7ea10d0f615fb','aef590f521e4',0.0,1.79831288139757323272e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','session-16246-1','8d08f2862fdedbf6','666070c1b4c69040','64de7afbce48',0.0,1.79831288210376787181e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','session-16273-1','8d08f2862fdedbf6','666070c1b4c69040','d8032b33ceff b649d7536a5d',0.0,1.79831288253634953501e+09);
INSERT INTO "sessions" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','session-16278-1','90456bd3b49896fd','78ac503e8ba7abe5','d8032b33ceff 678c1dcd6e4c',0.0,1.79831288244676542288e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','session-16281-1','8d08f2862fdedbf6','666070c1b4c69040','cb6007c58e1f',0.0,1.79831288254121732716e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','session-16291-1','8d08f2862fdedbf6','666070c1b4c69040','f98cb6dc48e5',0.0,1.79831288295060086248e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','session-16313-1','8d08f2862fdedbf6','666070c1b4c69040','070dcc41c2cd',0.0,1.79831288381941771506e+09);
CREATE TABLE sightings (
	event_id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	author TEXT NOT NULL, 
	from_person BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	verdict TEXT NOT NULL, 
	meant_for TEXT NOT NULL, 
	PRIMARY KEY (event_id, agent)
);
INSERT INTO "sightings" VALUES('9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312881,1.79831288112793397909e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312881,1.79831288113904404638e+09,'mentioned','');
INSERT INTO "sightings" VALUES('1a91f8d488d6328182caf347e7436d0c7da7d79d287a278f6a2d9e3b7eab7a51','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312881,1.79831288143020510666e+09,'own_message','');
INSERT INTO "sightings" VALUES('1a91f8d488d6328182caf347e7436d0c7da7d79d287a278f6a2d9e3b7eab7a51','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312881,1.79831288143388080599e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312881,1.79831288147787785535e+09,'mentioned','');
INSERT INTO "sightings" VALUES('d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312881,1.79831288148578691482e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('845ebd17fcc0492c3dd8874b717be37a58ae4cccb6a140206c65cbd5156c051f','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312882,1.79831288209523129468e+09,'notice','');
INSERT INTO "sightings" VALUES('845ebd17fcc0492c3dd8874b717be37a58ae4cccb6a140206c65cbd5156c051f','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312882,1798312882.0977,'notice','');
INSERT INTO "sightings" VALUES('7d08e1d169befa21bb9dd2f1d1fe6ae3f6f19af4803b55de5104c2880cd8f26b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312883,1.79831288212691736217e+09,'own_message','');
INSERT INTO "sightings" VALUES('7d08e1d169befa21bb9dd2f1d1fe6ae3f6f19af4803b55de5104c2880cd8f26b','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312883,1.7983128821279578209e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312882,1.79831288219514632219e+09,'mentioned','');
INSERT INTO "sightings" VALUES('2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312882,1.79831288220036363597e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312882,1.79831288229779219633e+09,'own_message','');
INSERT INTO "sightings" VALUES('852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312882,1.79831288229803085325e+09,'mentioned','');
INSERT INTO "sightings" VALUES('6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312882,1.79831288238038277628e+09,'mentioned','');
INSERT INTO "sightings" VALUES('6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312882,1.79831288238067436217e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('dab693182be3116c3ce50200277988ca279912e9ccc826628c149b71fc3384e3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',0,1798312882,1.79831288249491357805e+09,'returned','');
INSERT INTO "sightings" VALUES('dab693182be3116c3ce50200277988ca279912e9ccc826628c149b71fc3384e3','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',0,1798312882,1.79831288249498748776e+09,'own_message','');
INSERT INTO "sightings" VALUES('eadc0d405c7326f0270d56d4f5e3836cebc4ff66f8705b325a7dabcd2f7da448','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312883,1.79831288254709720612e+09,'own_message','');
INSERT INTO "sightings" VALUES('eadc0d405c7326f0270d56d4f5e3836cebc4ff66f8705b325a7dabcd2f7da448','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312883,1.798312882547252655e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('05247c0f6d8636ffd6c9b8d8744d28590947e34c228ae958a842da2cb0661d10','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312882,1.79831288255504631989e+09,'notice','');
INSERT INTO "sightings" VALUES('05247c0f6d8636ffd6c9b8d8744d28590947e34c228ae958a842da2cb0661d10','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312882,1.79831288255628943444e+09,'notice','');
INSERT INTO "sightings" VALUES('24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312882,1.79831288258233952526e+09,'mentioned','');
INSERT INTO "sightings" VALUES('24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312882,1.7983128825825555325e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('98d7f42109f4db80ce91a065772d9ceeb28f5236e96cab8da45543f0af8a2cba','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312882,1.7983128829404723644e+09,'notice','');
INSERT INTO "sightings" VALUES('98d7f42109f4db80ce91a065772d9ceeb28f5236e96cab8da45543f0af8a2cba','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312882,1.79831288294071960443e+09,'notice','');
INSERT INTO "sightings" VALUES('e7b9353a0a21e1bf3ed07d12be321772c48ae6b5578c812608c00b96c69f5f95','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312883,1.79831288296725702287e+09,'own_message','');
INSERT INTO "sightings" VALUES('e7b9353a0a21e1bf3ed07d12be321772c48ae6b5578c812608c00b96c69f5f95','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312883,1.79831288296745371818e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312883,1.79831288306227898591e+09,'mentioned','');
INSERT INTO "sightings" VALUES('f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312883,1.79831288306244444843e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('f3205000e44a3180a835da17e2ccbca40c7162b57bd1ab3e8f7e60e0c7da953f','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312884,1.79831288346753716475e+09,'notice','');
INSERT INTO "sightings" VALUES('f3205000e44a3180a835da17e2ccbca40c7162b57bd1ab3e8f7e60e0c7da953f','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312884,1.79831288346856594086e+09,'notice','');
INSERT INTO "sightings" VALUES('c2102f9b1d7816f3592db34b8d876ee596a5842d9644b7c28913a9548e15dd7e','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312883,1.79831288380281901356e+09,'notice','');
INSERT INTO "sightings" VALUES('c2102f9b1d7816f3592db34b8d876ee596a5842d9644b7c28913a9548e15dd7e','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312883,1.79831288380305480954e+09,'notice','');
INSERT INTO "sightings" VALUES('2547d4013b05a99868a57aa3f93ad591a303ff3678407112c388396199d2e6a8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312884,1.79831288385077309611e+09,'own_message','');
INSERT INTO "sightings" VALUES('2547d4013b05a99868a57aa3f93ad591a303ff3678407112c388396199d2e6a8','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312884,1.79831288385085105892e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('e34b52ef64fb779e6418789c45ab90c9e91778a05ca6f6b65d25822818b50e01','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',0,1798312883,1.79831288391529560085e+09,'command','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0');
INSERT INTO "sightings" VALUES('e34b52ef64fb779e6418789c45ab90c9e91778a05ca6f6b65d25822818b50e01','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',0,1798312883,1.79831288391548180577e+09,'command','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0');
INSERT INTO "sightings" VALUES('c0843c39e4ebe9311b1cd354c042e55a2cd7a8b6a4e37f88cee589fb0cd55431','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',0,1798312883,1.79831288393467259405e+09,'command','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0');
INSERT INTO "sightings" VALUES('c0843c39e4ebe9311b1cd354c042e55a2cd7a8b6a4e37f88cee589fb0cd55431','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',0,1798312883,1.79831288393961668016e+09,'command','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0');
INSERT INTO "sightings" VALUES('127acf67cd78535fa4b3be8d44e0d15519de2d4124afec95eda22b8f9da37a7b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312885,1.79831288396178221706e+09,'notice','');
INSERT INTO "sightings" VALUES('127acf67cd78535fa4b3be8d44e0d15519de2d4124afec95eda22b8f9da37a7b','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312885,1.79831288396289515492e+09,'notice','');
INSERT INTO "sightings" VALUES('60aa2746c4dc5f1322e3eeaf7631d6c4a51c610126fcb3aeca4d55d3d2b33195','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312886,1.79831288513290596005e+09,'notice','');
INSERT INTO "sightings" VALUES('60aa2746c4dc5f1322e3eeaf7631d6c4a51c610126fcb3aeca4d55d3d2b33195','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312886,1.79831288513311052324e+09,'notice','');
INSERT INTO "sightings" VALUES('7ba46152d5640019e9bc022839a0a996d0e41c9803369b13435de1e7fab5f7ac','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','7ba46152d5640019e9bc022839a0a996d0e41c9803369b13435de1e7fab5f7ac/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','1c0b7434ae46c1a62118b8e810ba00aa4870d20a02be90e8017ff08c64812ddb',0,1798312886,1.79831288657618212694e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('7ba46152d5640019e9bc022839a0a996d0e41c9803369b13435de1e7fab5f7ac','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','7ba46152d5640019e9bc022839a0a996d0e41c9803369b13435de1e7fab5f7ac/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','1c0b7434ae46c1a62118b8e810ba00aa4870d20a02be90e8017ff08c64812ddb',0,1798312886,1.79831288657636380193e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('3d6b5f5c7b0e955dc696a68bfa597e44d80790d2db5f7e4159b980c27f8066a8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','3d6b5f5c7b0e955dc696a68bfa597e44d80790d2db5f7e4159b980c27f8066a8/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312896,1.79831289620880460742e+09,'mentioned','');
INSERT INTO "sightings" VALUES('3d6b5f5c7b0e955dc696a68bfa597e44d80790d2db5f7e4159b980c27f8066a8','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','3d6b5f5c7b0e955dc696a68bfa597e44d80790d2db5f7e4159b980c27f8066a8/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','5566a287d7cb20e0fbfc6e53f8c214118a39c02da53f421e1c3ed87ecdbd75cd',1,1798312896,1.79831289620952343944e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('c600583060435c40d447707b2f4cdc34d0468b58b7974f45d966dbfc913e0bed','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','3d6b5f5c7b0e955dc696a68bfa597e44d80790d2db5f7e4159b980c27f8066a8/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312896,1.79831289622488951687e+09,'notice','');
INSERT INTO "sightings" VALUES('c600583060435c40d447707b2f4cdc34d0468b58b7974f45d966dbfc913e0bed','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','3d6b5f5c7b0e955dc696a68bfa597e44d80790d2db5f7e4159b980c27f8066a8/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798312896,1.79831289622505950927e+09,'notice','');
CREATE TABLE steps (
	seq INTEGER NOT NULL, 
	event_id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	step TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	PRIMARY KEY (seq)
);
INSERT INTO "steps" VALUES(1,'9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288117748665806e+09,'started','turn 1');
INSERT INTO "steps" VALUES(2,'9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288139757323272e+09,'answered','(spent: 1 turn, 1 tool call, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(3,'9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.7983128814337449074e+09,'delivered','answer 1a91f8d488d6328182caf347e7436d0c7da7d79d287a278f6a2d9e3b7eab7a51');
INSERT INTO "steps" VALUES(4,'d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288149635887142e+09,'started','turn 2');
INSERT INTO "steps" VALUES(5,'d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288210376787181e+09,'answered','(spent: 1 turn, 1 tool call, 0.5s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(6,'d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288213158774378e+09,'delivered','answer 7d08e1d169befa21bb9dd2f1d1fe6ae3f6f19af4803b55de5104c2880cd8f26b');
INSERT INTO "steps" VALUES(7,'2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288221629643437e+09,'started','turn 3');
INSERT INTO "steps" VALUES(8,'2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288229208612443e+09,'answered','(spent: 1 turn, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(9,'2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288229792571071e+09,'delivered','answer 852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd');
INSERT INTO "steps" VALUES(10,'852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1.79831288230858564371e+09,'started','turn 4');
INSERT INTO "steps" VALUES(11,'6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288239417695995e+09,'started','turn 5');
INSERT INTO "steps" VALUES(12,'852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1.79831288244676542288e+09,'answered','(spent: 1 turn, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(13,'852dfb657f16a67ee4b382a235a1cc20ae426f9ffaabc490b0b07f1566b86bfd','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1.79831288249502396587e+09,'delivered','answer dab693182be3116c3ce50200277988ca279912e9ccc826628c149b71fc3384e3');
INSERT INTO "steps" VALUES(14,'dab693182be3116c3ce50200277988ca279912e9ccc826628c149b71fc3384e3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288251185917852e+09,'started','turn 6');
INSERT INTO "steps" VALUES(15,'dab693182be3116c3ce50200277988ca279912e9ccc826628c149b71fc3384e3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288253634953501e+09,'answered','(spent: 1 turn, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(16,'6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288254121732716e+09,'empty','(spent: 3 turns, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(17,'dab693182be3116c3ce50200277988ca279912e9ccc826628c149b71fc3384e3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288254719686512e+09,'delivered','answer eadc0d405c7326f0270d56d4f5e3836cebc4ff66f8705b325a7dabcd2f7da448');
INSERT INTO "steps" VALUES(18,'6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288255620980265e+09,'delivered','notice 05247c0f6d8636ffd6c9b8d8744d28590947e34c228ae958a842da2cb0661d10');
INSERT INTO "steps" VALUES(19,'24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288259501147273e+09,'started','turn 7');
INSERT INTO "steps" VALUES(20,'24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288295060086248e+09,'answered','(spent: 1 turn, 1 tool call, 0.3s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(21,'24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288296739435191e+09,'delivered','answer e7b9353a0a21e1bf3ed07d12be321772c48ae6b5578c812608c00b96c69f5f95');
INSERT INTO "steps" VALUES(22,'f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288307641243935e+09,'started','turn 8');
INSERT INTO "steps" VALUES(23,'f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288381941771506e+09,'answered','(spent: 1 turn, 1 tool call, 0.5s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(24,'f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.7983128838508038521e+09,'delivered','answer 2547d4013b05a99868a57aa3f93ad591a303ff3678407112c388396199d2e6a8');
INSERT INTO "steps" VALUES(25,'e34b52ef64fb779e6418789c45ab90c9e91778a05ca6f6b65d25822818b50e01','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288391529560085e+09,'approve','it counts as a vote');
INSERT INTO "steps" VALUES(26,'e34b52ef64fb779e6418789c45ab90c9e91778a05ca6f6b65d25822818b50e01','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1.79831288391548180577e+09,'approve','it counts as a vote');
INSERT INTO "steps" VALUES(27,'c0843c39e4ebe9311b1cd354c042e55a2cd7a8b6a4e37f88cee589fb0cd55431','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831288393467259405e+09,'model','ℹ️ From its next turn in this thread, scout uses `big`.');
INSERT INTO "steps" VALUES(28,'3d6b5f5c7b0e955dc696a68bfa597e44d80790d2db5f7e4159b980c27f8066a8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79831289621363496784e+09,'held','paused');
CREATE TABLE thread_models (
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	model TEXT NOT NULL, 
	set_at DOUBLE NOT NULL, 
	PRIMARY KEY (agent, thread)
);
INSERT INTO "thread_models" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','big',1.79831288393467259405e+09);
CREATE TABLE turns (
	id INTEGER NOT NULL, 
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	by_agent BOOLEAN NOT NULL, 
	for_alarm BOOLEAN NOT NULL, 
	started_at DOUBLE NOT NULL, 
	alive_at DOUBLE NOT NULL, 
	ended_at DOUBLE, 
	outcome TEXT, 
	idle BOOLEAN, 
	said TEXT, 
	prompts INTEGER NOT NULL, 
	tool_calls INTEGER NOT NULL, 
	time DOUBLE NOT NULL, 
	tokens BIGINT, 
	cost DOUBLE, 
	partial BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "turns" VALUES(1,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','9a0601ce90d51c66cbc8ab29dd887b6e046f9d8a998f9866fa5b7ff89d9a88c5',0,0,1.79831288117748665806e+09,1.79831288139757323272e+09,1.79831288139757323272e+09,'answered',1,'Noted.',1,1,9.58803670000634156167e-02,NULL,NULL,1);
INSERT INTO "turns" VALUES(2,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','d696dbd2ea621cb3422faca553e5eb66f6478ae6114a6b83250b8a720bc49541',0,0,1.79831288149635887142e+09,1.79831288210376787181e+09,1.79831288210376787181e+09,'answered',1,'Drafted.',1,1,5.20067785000037474674e-01,NULL,NULL,1);
INSERT INTO "turns" VALUES(3,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b',0,0,1.79831288221629643437e+09,1.79831288229208612443e+09,1.79831288229208612443e+09,'answered',1,'@helper over to you.',1,0,2.40259699990019726101e-03,NULL,NULL,1);
INSERT INTO "turns" VALUES(4,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b',1,0,1.79831288230858564371e+09,1.79831288244676542288e+09,1.79831288244676542288e+09,'answered',1,'Hello.',1,0,0.00666078699987338,NULL,NULL,1);
INSERT INTO "turns" VALUES(5,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','6daf16741dff08e7354c511e26aa2f004e326499b4ebbc833f025da28fc5f958',0,0,1.79831288239417695995e+09,1.79831288254121732716e+09,1.79831288254121732716e+09,'empty',1,'',3,0,1.23584819998541206587e-02,NULL,NULL,1);
INSERT INTO "turns" VALUES(6,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','2e9e1923729dd4054afb48a0cdfb792b844497d03d3a8fa24f529b0075b4426b',1,0,1.79831288251185917852e+09,1.79831288253634953501e+09,1.79831288253634953501e+09,'answered',1,'Hello.',1,0,3.4702049999850714812e-03,NULL,NULL,1);
INSERT INTO "turns" VALUES(7,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','24fa16a34e14b8980926b41a4ff030ef56acee11629e0ee65021e078fc6b263b',0,0,1.79831288259501147273e+09,1.79831288295060086248e+09,1.79831288295060086248e+09,'answered',1,'Drafted.',1,1,2.67138196000132666085e-01,NULL,NULL,1);
INSERT INTO "turns" VALUES(8,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c/bdf07d8d-9c30-42e3-b1c6-ea1396c51628','f06eb1076de9f79960314eea65f562f76baea87d48745ad67cdfc8d0defde52c',0,0,1.79831288307641243935e+09,1.79831288381941771506e+09,1.79831288381941771506e+09,'answered',1,'Drafted.',1,1,5.1456126799985213438e-01,NULL,NULL,1);
INSERT INTO "turns" VALUES(9,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','e5f049669bd685d9d114220bf3141dad341046c692cc73d9411b2bda246f0b15/commands','e5f049669bd685d9d114220bf3141dad341046c692cc73d9411b2bda246f0b15/commands',0,0,1.7983128916514995098e+09,1.79831289169319653506e+09,1.79831289169319653506e+09,'answered',0,'',1,0,1.57324580000022251624e-02,NULL,NULL,1);
CREATE TABLE vote_replies (
	event_id TEXT NOT NULL, 
	approval TEXT NOT NULL, 
	PRIMARY KEY (event_id)
);
INSERT INTO "vote_replies" VALUES('e34b52ef64fb779e6418789c45ab90c9e91778a05ca6f6b65d25822818b50e01','c0fed9490961');
CREATE INDEX approvals_by_state ON approvals (agent, state);
CREATE INDEX approvals_by_thread ON approvals (thread);
CREATE INDEX drafts_by_told ON drafts (told);
CREATE INDEX episodes_by_incident ON episodes (incident);
CREATE INDEX episodes_by_monitor ON episodes (monitor);
CREATE INDEX handoffs_by_state ON handoffs (state, due_at);
CREATE INDEX incidents_by_channel ON incidents (channel, opened_at);
CREATE INDEX jobs_by_agent ON jobs (agent, ended_at);
CREATE INDEX orders_by_agent ON orders (agent, stored_at);
CREATE INDEX orders_by_done ON orders (done);
CREATE INDEX outbox_by_state ON outbox (agent, state);
CREATE INDEX outbox_by_thread ON outbox (thread);
CREATE INDEX requests_by_end ON requests (ended_at);
CREATE INDEX requests_by_post ON requests (closing_post);
CREATE INDEX requests_by_state ON requests (agent, state);
CREATE INDEX requests_by_thread ON requests (thread);
CREATE INDEX sightings_by_thread ON sightings (agent, thread, created_at);
CREATE INDEX steps_by_event ON steps (event_id);
CREATE INDEX turns_by_day ON turns (agent, started_at, for_alarm, prompts, tool_calls, time, tokens, cost, partial);
CREATE INDEX turns_by_end ON turns (ended_at);
CREATE INDEX turns_by_origin ON turns (origin);
CREATE INDEX turns_by_thread ON turns (thread);
CREATE INDEX vote_replies_by_approval ON vote_replies (approval);
COMMIT;
