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
INSERT INTO "agents" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','scout',1798210081,NULL,1.79821008115742945673e+09,1.79821008907299613953e+09,1.79821008120025563241e+09,NULL,'puppet 1');
INSERT INTO "agents" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','helper',1798210081,NULL,1.79821008119747829433e+09,1.79821008908843564988e+09,1.79821008122511982914e+09,NULL,'puppet 1');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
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
INSERT INTO "approvals" VALUES('9201efd2a8c9','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d','jira','{"project":"OPS","description":"It broke.","type":"Task","summary":"A fault"}','A fault',NULL,2,'used',1.79821008171376132966e+09,1.79846928171376132968e+09,'{"id":"bd039cf43f21d7bddc9defdcddf48c6521d011549bde8e0ece57c0868eb6b4a0","pubkey":"7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d","created_at":1798210082,"kind":7,"tags":[["e","b7c6967242f1d4a56090833688efc7c70ce6467dc906864aa2f8e7ea601b13d6"]],"content":"✅","sig":"2b3bf9a71a181ba7d281a9364f4f8553777b69250a04650bbbcbd68dad38420db0d7182117dfda2e831e783d613340a39757c25ae966ae98439a604eba600e26"}',1.79821008263712453839e+09,1.79821008295106506344e+09);
INSERT INTO "approvals" VALUES('5322ea6a9a14','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8/64449687-43ad-4cbe-9bfb-afc04092a4ec','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8','jira','{"project":"OPS","description":"It broke.","type":"Task","summary":"A fault"}','A fault',NULL,8,'open',1.79821008251588344579e+09,1.79846928251588344567e+09,NULL,NULL,1.79821008295106506344e+09);
CREATE TABLE channels (
	agent TEXT NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	direct BOOLEAN NOT NULL, 
	members TEXT, 
	read_from BIGINT NOT NULL, 
	PRIMARY KEY (agent, id)
);
INSERT INTO "channels" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','64449687-43ad-4cbe-9bfb-afc04092a4ec','general',0,NULL,1798210081);
INSERT INTO "channels" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','64449687-43ad-4cbe-9bfb-afc04092a4ec','general',0,NULL,1798210081);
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
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','turns','answered',5.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','retries','',2.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','tool_calls','',3.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','time','',7.48258633000659756362e-01);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','requests','answered',5.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','replies','1',6.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','reply_time','',4.39993715286254882812e+00);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','turns','answered',2.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','retries','',0.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','tool_calls','',0.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','time','',3.60260700108483433723e-03);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','requests','answered',1.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','replies','1',1.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','reply_time','',9.23462629318237304687e-01);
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
INSERT INTO "drafts" VALUES('9201efd2a8c9','9201efd2a8c9','filed',0.0,0,1.79821008314232158665e+09,'7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d','OPS-1',NULL,0,1);
INSERT INTO "drafts" VALUES('5322ea6a9a14','5322ea6a9a14','waiting',0.0,0,NULL,NULL,NULL,NULL,0,0);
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
INSERT INTO "episodes" VALUES(1,'1ccaa0eb5d3f','id/1','down','monitor 1','timeout','',1798174800.0,NULL,1.79821008316621065142e+09,0,'down',0,'nothing');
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
INSERT INTO "handoffs" VALUES('30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798210081,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b","","reply"],["p","7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d"],["p","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","answer","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b"],["beekeep","chain","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b","1"]],"content":"@helper over to you.","sig":"63cd1f1c72cf8aada0e87f6d20ae28d09464899fd3f0a50ca66283ca267eed112aa2e64930b1fd77e2b4278d3f95a4a7e01a70bcec76cfb02376a7e6ba1910bd"}','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b','closed',1.79821008183274865148e+09,1.79822088183274865153e+09);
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
INSERT INTO "incidents" VALUES('1ccaa0eb5d3f','general',1,1.79821008316621065142e+09,1.79821008316621065142e+09,11,1.79821008567978525161e+09,1,0);
CREATE TABLE jira_calls (
	id TEXT NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	question TEXT NOT NULL, 
	answer TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "jira_calls" VALUES('a5f7ee60983116b0',1.79821008150855112068e+09,'{"check":{"project":"OPS","description":"It broke.","issue":null,"type":"Task","summary":"A fault","priority":null,"labels":[],"components":[],"assignee":null,"parent":null,"fields":{}},"read":null,"search":"","limit":10}','{"status":"ok","lines":[]}');
INSERT INTO "jira_calls" VALUES('4d50f2bd0d127941',1.79821008211100292206e+09,'{"check":{"project":"OPS","description":"It broke.","issue":null,"type":"Task","summary":"A fault","priority":null,"labels":[],"components":[],"assignee":null,"parent":null,"fields":{}},"read":null,"search":"","limit":10}','{"status":"ok","lines":[]}');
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
INSERT INTO "outbox" VALUES(1,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"51e2404beb018db7f587930ade10e90f12cf4df2f16d05fcf2fa7598fda2a9e1","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798210081,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269","","reply"],["p","7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d"],["beekeep","answer","cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269"]],"content":"Noted.","sig":"7a68ea0329559f2ef3378a80a808e9694b9b74bec11333dea58f5d0cbfd04be23e8f424ca49230bbe09063db96bd0c5996e35b5dc222a4da0da518cce8f4f3ff"}','answer',NULL,'delivered',1.79821008138132572176e+09,1.79821008138797044755e+09);
INSERT INTO "outbox" VALUES(2,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"b7c6967242f1d4a56090833688efc7c70ce6467dc906864aa2f8e7ea601b13d6","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798210081,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d","","reply"],["p","7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d"],["beekeep","notice","approval"],["beekeep","draft","9201efd2a8c9"],["beekeep","approval","9201efd2a8c9","d84834c199003360cc2ba452f5931d3aa2c9e8f2ead415a3edef8b9d8dc37814"]],"content":"📝 Draft `9201efd2a8c9` of a Jira issue:\n\n```text\nProject: OPS\nType: Task\nSummary: A fault\n```\n```text\nIt broke.\n```\n\nAn approver reacts ✅ to file this, or ❌ to reject it. It expires in 3d. The issue will also say who approved it and where it came from, and carry the mark `beekeep-9201efd2a8c9`.","sig":"f8752c88137e72acd7a3b73a11eec4ede14bc3c2fc605c85803521e6cbbe3653e8a74b5911740ec77934ea8be6500a18ccf6c6515b685b775dc73ddbe463f4e8"}','notice',NULL,'delivered',1.79821008171376132966e+09,1798210081.72532);
INSERT INTO "outbox" VALUES(3,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"f380415c37de0668d2bea361baa7aefe00401ccaa7195e1243fd3e3fbf029c5d","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798210082,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d","","reply"],["p","7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d"],["beekeep","answer","4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d"]],"content":"Drafted.","sig":"e647f4dfa4985cce01f73b0b232c5263548355f97c51d91037037c6a068f1c4586c9ea2a57c96990b8012d97cba4c88efe55d9791513dd37bdf314a7cd0d6943"}','answer',NULL,'delivered',1.79821008172740554814e+09,1.79821008173244881634e+09);
INSERT INTO "outbox" VALUES(4,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798210081,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b","","reply"],["p","7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d"],["p","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","answer","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b"],["beekeep","chain","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b","1"]],"content":"@helper over to you.","sig":"63cd1f1c72cf8aada0e87f6d20ae28d09464899fd3f0a50ca66283ca267eed112aa2e64930b1fd77e2b4278d3f95a4a7e01a70bcec76cfb02376a7e6ba1910bd"}','answer',NULL,'delivered',1.79821008182606101042e+09,1.79821008183295035368e+09);
INSERT INTO "outbox" VALUES(5,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"6e16114db2a929c653db53f5e66e7fd79f1fb5f3d94536b20c0f20779b9e163e","pubkey":"4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d","created_at":1798210081,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b","","reply"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"],["beekeep","answer","30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2"],["beekeep","return","30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","chain","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b","2"]],"content":"Hello.","sig":"fab422ed5479b9d13dc32892a03b793579d8a8ca3464768ab3173b89442a39793995bef08d0a34ba4d2b4279234f49616103aff4a2bb7ea0f1ad7a1af0515964"}','answer',NULL,'delivered',1798210081.91606,1.79821008192346262931e+09);
INSERT INTO "outbox" VALUES(6,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"dd5bb9ef9479f9d5ef7d714d9ad009c9b2afd24954202a5bb903d22ee0ee3731","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798210082,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b","","reply"],["p","7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d"],["beekeep","answer","6e16114db2a929c653db53f5e66e7fd79f1fb5f3d94536b20c0f20779b9e163e"]],"content":"Hello.","sig":"22056826bba99a94b13add536224b53a9b614c4a7adc79fcc3947753988e132a9a4543b35f9467fe22597363e9d151c93ac5df3215722fd3d68bbdce5399514a"}','answer',NULL,'delivered',1.79821008194377803804e+09,1.79821008195217704773e+09);
INSERT INTO "outbox" VALUES(7,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"d88219f026d437eec820b0bd193ef810c1de3ae17aa46cd654002966c28cac6a","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798210081,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f","","reply"],["p","7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d"],["beekeep","notice","failed","7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f"]],"content":"⚠️ scout gave no answer: its model returned nothing, even when asked again. Mention scout to try again. `beekeep why 7baa29d6e9db` has the details.","sig":"dd76bbae15aca412f69e3a6c3b4ae67e1fe5699ba03d815c4f141db013992fedccf89d032c894166e0035643e686a20d668e2cea31b6cffc63fbb82d86ddfafd"}','notice',NULL,'delivered',1.79821008195673441888e+09,1.79821008196354699135e+09);
INSERT INTO "outbox" VALUES(8,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"7fd082659f49032719e0588cb37fe25947a1e35de82167089a005a7b1e0b2500","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798210082,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8","","reply"],["p","7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d"],["beekeep","notice","approval"],["beekeep","draft","5322ea6a9a14"],["beekeep","approval","5322ea6a9a14","d84834c199003360cc2ba452f5931d3aa2c9e8f2ead415a3edef8b9d8dc37814"]],"content":"📝 Draft `5322ea6a9a14` of a Jira issue:\n\n```text\nProject: OPS\nType: Task\nSummary: A fault\n```\n```text\nIt broke.\n```\n\nAn approver reacts ✅ to file this, or ❌ to reject it. It expires in 3d. The issue will also say who approved it and where it came from, and carry the mark `beekeep-5322ea6a9a14`.","sig":"7199357ce4f15cd7656ee0ce14255d2c348d2f4a24a192d845ef08523017112d0d71d586ff9ea77d8cdbbb4d353cc9ba9f3b84b0f6358126f46647162b9b7846"}','notice',NULL,'delivered',1.79821008251588344579e+09,1.79821008252158117289e+09);
INSERT INTO "outbox" VALUES(9,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"56c4dbd1b79199f343ba08dcbd2c914b708eab7d70ed056de96f5718cd188fe1","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798210083,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8","","reply"],["p","7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d"],["beekeep","answer","ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8"]],"content":"Drafted.","sig":"29c77de5a2989fc357f073b0d86d4c267526c1e12929a4e1c2d1fe0157cdadc3f1e232914d8837edaf1d549b0c810d65f51bb6c74f87e635ea9b5f8f614d1361"}','answer',NULL,'delivered',1.79821008252611756325e+09,1.79821008253084349635e+09);
INSERT INTO "outbox" VALUES(10,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"c42a0e919a8c001e262f393ef2a1efd7fc040b5733fe03f950b622755e3da470","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798210083,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d","","reply"],["beekeep","notice","filed"],["beekeep","draft","9201efd2a8c9"]],"content":"🎫 Filed [OPS-1](http://127.0.0.1:41343/browse/OPS-1) from draft `9201efd2a8c9`, which me approved.","sig":"dc84fb7f22500b144a1e660935ef794946d850474369affaf92888138da270a5104bc8c053b3b0b9e671ae0a050a170a1fb2e363a981820498eae67d9a2eb393"}','notice',NULL,'delivered',1.79821008346434211729e+09,1.79821008347019076342e+09);
INSERT INTO "outbox" VALUES(11,'505e504ef404be21d90ea743a4f222cfe97605b26a8e316740805ec295ea4d49','alarm-1ccaa0eb5d3f/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"7fd8287077242fada51398bb3cca961a6189818d88853fc64df9b8474243e8f5","pubkey":"505e504ef404be21d90ea743a4f222cfe97605b26a8e316740805ec295ea4d49","created_at":1798210085,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["p","7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d"],["beekeep","alarm","1ccaa0eb5d3f"]],"content":"🔴 `monitor 1` is down since 05:00:00 UTC on 25 Dec: `timeout`\n\n@me","sig":"1f229919e3b643de2865a16de23f11d0b1c1c8fda9502fce619ff4025de572028b13ef6d2f47d86dc14d40593219e0c03558f6bea8f8338879cb881f3329427c"}','notice',NULL,'delivered',1.79821008567978525161e+09,1.79821008568815612796e+09);
INSERT INTO "outbox" VALUES(12,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2d8f00fde7534aed0220ed0ea65eb69721f26609fa44ccf6321bf56ec0b61f37/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"b7ab233af55a82f9f7aa9e692f55d4f3503259bd3d843b7ac29e269a78da86fc","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798210088,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","2d8f00fde7534aed0220ed0ea65eb69721f26609fa44ccf6321bf56ec0b61f37","","reply"],["p","7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d"],["beekeep","notice","paused"]],"content":"⏸️ root has paused scout. Requests are kept until an owner says `!resume`.","sig":"84d69c289f0706e54403422a5ab4428f44acda50bacc23bab3ba789163f0a9fb0272f70ec7bc93a53d2e8e56e79138481bd4d027b69381133c0bc65cbf4e0ea3"}','notice','paused/@de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0/1798210088.6845548','delivered',1.79821008889531064028e+09,1.79821008890320086478e+09);
CREATE TABLE partners (
	thread TEXT NOT NULL, 
	person TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	PRIMARY KEY (thread, person)
);
INSERT INTO "partners" VALUES('cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008138784098622e+09);
INSERT INTO "partners" VALUES('4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.7982100817323234081e+09);
INSERT INTO "partners" VALUES('82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008195201754572e+09);
INSERT INTO "partners" VALUES('7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008185972571369e+09);
INSERT INTO "partners" VALUES('ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008253073072436e+09);
INSERT INTO "partners" VALUES('2d8f00fde7534aed0220ed0ea65eb69721f26609fa44ccf6321bf56ec0b61f37/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.7982100888902795315e+09);
CREATE TABLE pauses (
	account TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	advice TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	until DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	PRIMARY KEY (account)
);
INSERT INTO "pauses" VALUES('@de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','paused','root',1.79821008868455481529e+09,1000000000000.0,0);
INSERT INTO "pauses" VALUES('@4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','paused','root',1.79821008868455481529e+09,1000000000000.0,0);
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
INSERT INTO "requests" VALUES(1,'cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269","pubkey":"7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d","created_at":1798210081,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"remember","sig":"ecb92a2faf840da21b8c4ca5dc33557e8a8624d21bd5d359c61712d1671c90d4e910fcda4953247b1c7958bdd6ee9ac69a6cc79fb8822395ac0da2cc1f6addc7"}',1798210081,1.79821008123967599869e+09,'done','mentioned',0,0,0,0,1,'answered',1,1.79821008138797044755e+09);
INSERT INTO "requests" VALUES(2,'4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d","pubkey":"7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d","created_at":1798210081,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"ticket","sig":"7eaaf7d67f1fbc3c5313a93903ed280bb7e1ccae24848fcb91badf54a0af1d68d7bb2771055771a56d38100644740f1e627aec7c41c63d0700c9a95808cf2cde"}',1798210081,1.79821008141972661013e+09,'done','mentioned',0,0,0,0,2,'answered',3,1.79821008173244881634e+09);
INSERT INTO "requests" VALUES(3,'82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b","pubkey":"7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d","created_at":1798210081,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"delegate","sig":"96451695c48bbbd6a88ed859a56dcf2dca35d3b3408412e7b1fd8d7470c57304d3dded6ebb98dacd15b2f51d72ef00b51c0c0fbf59f8ec627d5e363c82230814"}',1798210081,1.7982100817695219517e+09,'done','mentioned',0,0,0,0,3,'answered',4,1.79821008183295035368e+09);
INSERT INTO "requests" VALUES(4,'30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798210081,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b","","reply"],["p","7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d"],["p","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","answer","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b"],["beekeep","chain","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b","1"]],"content":"@helper over to you.","sig":"63cd1f1c72cf8aada0e87f6d20ae28d09464899fd3f0a50ca66283ca267eed112aa2e64930b1fd77e2b4278d3f95a4a7e01a70bcec76cfb02376a7e6ba1910bd"}',1798210081,1.79821008183274865148e+09,'done','mentioned',0,0,0,0,4,'answered',5,1.79821008192346262931e+09);
INSERT INTO "requests" VALUES(5,'7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f","pubkey":"7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d","created_at":1798210081,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"nothing","sig":"a6492e38bf68920f618cf1b2bfbf80295bed23b89a317671b5c73c57e5626c0809d25953fe7f1442174c8a59a81712a80940a1a6bab99eb1961012dd04d57905"}',1798210081,1.79821008185994553568e+09,'done','mentioned',0,0,0,0,5,'empty',7,1.79821008196354699135e+09);
INSERT INTO "requests" VALUES(6,'6e16114db2a929c653db53f5e66e7fd79f1fb5f3d94536b20c0f20779b9e163e','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"6e16114db2a929c653db53f5e66e7fd79f1fb5f3d94536b20c0f20779b9e163e","pubkey":"4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d","created_at":1798210081,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["e","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b","","reply"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"],["beekeep","answer","30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2"],["beekeep","return","30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","chain","82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b","2"]],"content":"Hello.","sig":"fab422ed5479b9d13dc32892a03b793579d8a8ca3464768ab3173b89442a39793995bef08d0a34ba4d2b4279234f49616103aff4a2bb7ea0f1ad7a1af0515964"}',1798210081,1.79821008192355847364e+09,'done','returned',0,0,0,0,6,'answered',6,1.79821008195217704773e+09);
INSERT INTO "requests" VALUES(7,'ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8","pubkey":"7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d","created_at":1798210082,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"ticket","sig":"0f7e6b5fb97e0d01b3df87fb2609fa752dc8a2aa557be16d8082db5d272a806c64b9cd485219a2b9a37060ccd658376bd80decb5d3ae314d7d5aaab4dc867ea7"}',1798210082,1.79821008200751280788e+09,'done','mentioned',0,0,0,0,7,'answered',9,1.79821008253084349635e+09);
INSERT INTO "requests" VALUES(8,'2d8f00fde7534aed0220ed0ea65eb69721f26609fa44ccf6321bf56ec0b61f37','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2d8f00fde7534aed0220ed0ea65eb69721f26609fa44ccf6321bf56ec0b61f37/64449687-43ad-4cbe-9bfb-afc04092a4ec','{"id":"2d8f00fde7534aed0220ed0ea65eb69721f26609fa44ccf6321bf56ec0b61f37","pubkey":"7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d","created_at":1798210088,"kind":9,"tags":[["h","64449687-43ad-4cbe-9bfb-afc04092a4ec"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"This one waits.","sig":"f664e073e6a3e9414095303877315f4cb9496f57fc59da6f0b023f0bab3e725cb230c51f80a49788114d6f7252127565e330e94142985190c2929904e98460f6"}',1798210088,1.7982100888904776573e+09,'queued','mentioned',1,0,0,0,NULL,NULL,NULL,NULL);
CREATE TABLE results (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	body TEXT NOT NULL, 
	stored_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "results" VALUES('task-499ebb75ed5d','task','{"id":"499ebb75ed5d","agent":"helper","goal":"Count the bees.","started_at":1798210087.2053924,"state":"succeeded","result":"Hello.","spend":{"turns":1,"tool_calls":0,"time":0.0019770230010180967,"tokens":null,"cost":null,"partial":true}}',1.7982100873312225342e+09);
CREATE TABLE schedules (
	name TEXT NOT NULL, 
	checked_at DOUBLE NOT NULL, 
	post INTEGER, 
	PRIMARY KEY (name)
);
INSERT INTO "schedules" VALUES('report',1.79821008113975954051e+09,NULL);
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
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269/64449687-43ad-4cbe-9bfb-afc04092a4ec','session-28129-1','2a025996e74781f5','5045727342524e0f','544650d44797',0.0,1.79821008138132572176e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','session-28133-1','2a025996e74781f5','89b2dd9f9e2bf229','919a302ad406',0.0,1.79821008172740554814e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','session-28141-1','2a025996e74781f5','89b2dd9f9e2bf229','d15f3a48c194 eeaac8ae6b01',0.0,1.79821008194377803804e+09);
INSERT INTO "sessions" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','session-28144-1','1c3ea458b0f6e6d4','54fa91e44ce0beed','d15f3a48c194 ef40600646e1',0.0,1798210081.91606);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f/64449687-43ad-4cbe-9bfb-afc04092a4ec','session-28146-1','2a025996e74781f5','89b2dd9f9e2bf229','43a259253bb6',0.0,1.79821008195673441888e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8/64449687-43ad-4cbe-9bfb-afc04092a4ec','session-28153-1','2a025996e74781f5','89b2dd9f9e2bf229','4bf1f9e674ce',0.0,1.79821008252611756325e+09);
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
INSERT INTO "sightings" VALUES('cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d',1,1798210081,1.7982100812392129898e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d',1,1798210081,1.79821008123967599869e+09,'mentioned','');
INSERT INTO "sightings" VALUES('51e2404beb018db7f587930ade10e90f12cf4df2f16d05fcf2fa7598fda2a9e1','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210081,1.79821008138784098622e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('51e2404beb018db7f587930ade10e90f12cf4df2f16d05fcf2fa7598fda2a9e1','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210081,1.79821008138795137404e+09,'own_message','');
INSERT INTO "sightings" VALUES('4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d',1,1798210081,1.7982100814195735455e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d',1,1798210081,1.79821008141972661013e+09,'mentioned','');
INSERT INTO "sightings" VALUES('b7c6967242f1d4a56090833688efc7c70ce6467dc906864aa2f8e7ea601b13d6','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210081,1.79821008172503423684e+09,'notice','');
INSERT INTO "sightings" VALUES('b7c6967242f1d4a56090833688efc7c70ce6467dc906864aa2f8e7ea601b13d6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210081,1798210081.72526,'notice','');
INSERT INTO "sightings" VALUES('f380415c37de0668d2bea361baa7aefe00401ccaa7195e1243fd3e3fbf029c5d','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210082,1.7982100817323234081e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('f380415c37de0668d2bea361baa7aefe00401ccaa7195e1243fd3e3fbf029c5d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210082,1.79821008173242402076e+09,'own_message','');
INSERT INTO "sightings" VALUES('82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d',1,1798210081,1.79821008176937985421e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d',1,1798210081,1.7982100817695219517e+09,'mentioned','');
INSERT INTO "sightings" VALUES('30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210081,1.79821008183274865148e+09,'mentioned','');
INSERT INTO "sightings" VALUES('30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210081,1.79821008183292126657e+09,'own_message','');
INSERT INTO "sightings" VALUES('7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d',1,1798210081,1.79821008185972571369e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d',1,1798210081,1.79821008185994553568e+09,'mentioned','');
INSERT INTO "sightings" VALUES('6e16114db2a929c653db53f5e66e7fd79f1fb5f3d94536b20c0f20779b9e163e','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',0,1798210081,1.79821008192335677145e+09,'own_message','');
INSERT INTO "sightings" VALUES('6e16114db2a929c653db53f5e66e7fd79f1fb5f3d94536b20c0f20779b9e163e','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',0,1798210081,1.79821008192355847364e+09,'returned','');
INSERT INTO "sightings" VALUES('dd5bb9ef9479f9d5ef7d714d9ad009c9b2afd24954202a5bb903d22ee0ee3731','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210082,1.79821008195201754572e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('dd5bb9ef9479f9d5ef7d714d9ad009c9b2afd24954202a5bb903d22ee0ee3731','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210082,1.79821008195215415953e+09,'own_message','');
INSERT INTO "sightings" VALUES('d88219f026d437eec820b0bd193ef810c1de3ae17aa46cd654002966c28cac6a','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210081,1.79821008196333050727e+09,'notice','');
INSERT INTO "sightings" VALUES('d88219f026d437eec820b0bd193ef810c1de3ae17aa46cd654002966c28cac6a','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210081,1.79821008196351337432e+09,'notice','');
INSERT INTO "sightings" VALUES('ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d',1,1798210082,1.79821008200730109213e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d',1,1798210082,1.79821008200751280788e+09,'mentioned','');
INSERT INTO "sightings" VALUES('7fd082659f49032719e0588cb37fe25947a1e35de82167089a005a7b1e0b2500','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210082,1.79821008252145981783e+09,'notice','');
INSERT INTO "sightings" VALUES('7fd082659f49032719e0588cb37fe25947a1e35de82167089a005a7b1e0b2500','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210082,1.79821008252156281466e+09,'notice','');
INSERT INTO "sightings" VALUES('56c4dbd1b79199f343ba08dcbd2c914b708eab7d70ed056de96f5718cd188fe1','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210083,1.79821008253073072436e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('56c4dbd1b79199f343ba08dcbd2c914b708eab7d70ed056de96f5718cd188fe1','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210083,1.79821008253082656857e+09,'own_message','');
INSERT INTO "sightings" VALUES('c42a0e919a8c001e262f393ef2a1efd7fc040b5733fe03f950b622755e3da470','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210083,1.79821008347003221511e+09,'notice','');
INSERT INTO "sightings" VALUES('c42a0e919a8c001e262f393ef2a1efd7fc040b5733fe03f950b622755e3da470','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210083,1.79821008347017097478e+09,'notice','');
INSERT INTO "sightings" VALUES('7fd8287077242fada51398bb3cca961a6189818d88853fc64df9b8474243e8f5','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','7fd8287077242fada51398bb3cca961a6189818d88853fc64df9b8474243e8f5/64449687-43ad-4cbe-9bfb-afc04092a4ec','505e504ef404be21d90ea743a4f222cfe97605b26a8e316740805ec295ea4d49',0,1798210085,1.79821008568794274331e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('7fd8287077242fada51398bb3cca961a6189818d88853fc64df9b8474243e8f5','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','7fd8287077242fada51398bb3cca961a6189818d88853fc64df9b8474243e8f5/64449687-43ad-4cbe-9bfb-afc04092a4ec','505e504ef404be21d90ea743a4f222cfe97605b26a8e316740805ec295ea4d49',0,1798210085,1.79821008568812680246e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('2d8f00fde7534aed0220ed0ea65eb69721f26609fa44ccf6321bf56ec0b61f37','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','2d8f00fde7534aed0220ed0ea65eb69721f26609fa44ccf6321bf56ec0b61f37/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d',1,1798210088,1.7982100888902795315e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('2d8f00fde7534aed0220ed0ea65eb69721f26609fa44ccf6321bf56ec0b61f37','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2d8f00fde7534aed0220ed0ea65eb69721f26609fa44ccf6321bf56ec0b61f37/64449687-43ad-4cbe-9bfb-afc04092a4ec','7906d51d1d343e0f258aaa032264b2186b5b196f3b9e2a0d4affb94c5656cf4d',1,1798210088,1.7982100888904776573e+09,'mentioned','');
INSERT INTO "sightings" VALUES('b7ab233af55a82f9f7aa9e692f55d4f3503259bd3d843b7ac29e269a78da86fc','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','2d8f00fde7534aed0220ed0ea65eb69721f26609fa44ccf6321bf56ec0b61f37/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210088,1.79821008890299129483e+09,'notice','');
INSERT INTO "sightings" VALUES('b7ab233af55a82f9f7aa9e692f55d4f3503259bd3d843b7ac29e269a78da86fc','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2d8f00fde7534aed0220ed0ea65eb69721f26609fa44ccf6321bf56ec0b61f37/64449687-43ad-4cbe-9bfb-afc04092a4ec','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798210088,1.79821008890317511554e+09,'notice','');
CREATE TABLE steps (
	seq INTEGER NOT NULL, 
	event_id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	step TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	PRIMARY KEY (seq)
);
INSERT INTO "steps" VALUES(1,'cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008125426530835e+09,'started','turn 1');
INSERT INTO "steps" VALUES(2,'cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008138132572176e+09,'answered','(spent: 1 turn, 1 tool call, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(3,'cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008138797044755e+09,'delivered','answer 51e2404beb018db7f587930ade10e90f12cf4df2f16d05fcf2fa7598fda2a9e1');
INSERT INTO "steps" VALUES(4,'4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008142569851873e+09,'started','turn 2');
INSERT INTO "steps" VALUES(5,'4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008172740554814e+09,'answered','(spent: 1 turn, 1 tool call, 0.3s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(6,'4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008173244881634e+09,'delivered','answer f380415c37de0668d2bea361baa7aefe00401ccaa7195e1243fd3e3fbf029c5d');
INSERT INTO "steps" VALUES(7,'82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008177546191215e+09,'started','turn 3');
INSERT INTO "steps" VALUES(8,'82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008182606101042e+09,'answered','(spent: 1 turn, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(9,'82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008183295035368e+09,'delivered','answer 30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2');
INSERT INTO "steps" VALUES(10,'30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1798210081.84127,'started','turn 4');
INSERT INTO "steps" VALUES(11,'7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008187111520764e+09,'started','turn 5');
INSERT INTO "steps" VALUES(12,'30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1798210081.91606,'answered','(spent: 1 turn, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(13,'30508366bb7082ba898ec5d443bbcfcefb4113c4baaf6a83087bd506fd6eacb2','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1.79821008192346262931e+09,'delivered','answer 6e16114db2a929c653db53f5e66e7fd79f1fb5f3d94536b20c0f20779b9e163e');
INSERT INTO "steps" VALUES(14,'6e16114db2a929c653db53f5e66e7fd79f1fb5f3d94536b20c0f20779b9e163e','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008193130397797e+09,'started','turn 6');
INSERT INTO "steps" VALUES(15,'6e16114db2a929c653db53f5e66e7fd79f1fb5f3d94536b20c0f20779b9e163e','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008194377803804e+09,'answered','(spent: 1 turn, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(16,'6e16114db2a929c653db53f5e66e7fd79f1fb5f3d94536b20c0f20779b9e163e','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008195217704773e+09,'delivered','answer dd5bb9ef9479f9d5ef7d714d9ad009c9b2afd24954202a5bb903d22ee0ee3731');
INSERT INTO "steps" VALUES(17,'7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008195673441888e+09,'empty','(spent: 3 turns, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(18,'7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008196354699135e+09,'delivered','notice d88219f026d437eec820b0bd193ef810c1de3ae17aa46cd654002966c28cac6a');
INSERT INTO "steps" VALUES(19,'ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008201536512377e+09,'started','turn 7');
INSERT INTO "steps" VALUES(20,'ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008252611756325e+09,'answered','(spent: 1 turn, 1 tool call, 0.4s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(21,'ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008253084349635e+09,'delivered','answer 56c4dbd1b79199f343ba08dcbd2c914b708eab7d70ed056de96f5718cd188fe1');
INSERT INTO "steps" VALUES(22,'2d8f00fde7534aed0220ed0ea65eb69721f26609fa44ccf6321bf56ec0b61f37','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79821008889531064028e+09,'held','paused');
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
INSERT INTO "turns" VALUES(1,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269/64449687-43ad-4cbe-9bfb-afc04092a4ec','cc05a5d834d3669d368fb44360b294db9d995fc0a15404ba8eaa5c9de69cd269',0,0,1.79821008125426530835e+09,1.79821008138132572176e+09,1.79821008138132572176e+09,'answered',1,'Noted.',1,1,4.26897929992264835163e-02,NULL,NULL,1);
INSERT INTO "turns" VALUES(2,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d/64449687-43ad-4cbe-9bfb-afc04092a4ec','4528b66da8e722c28d434b61d21a2c7a6eaf7f51b23b3bb2e6f3e5ba9903153d',0,0,1.79821008142569851873e+09,1.79821008172740554814e+09,1.79821008172740554814e+09,'answered',1,'Drafted.',1,1,2.54215468999973381869e-01,NULL,NULL,1);
INSERT INTO "turns" VALUES(3,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b',0,0,1.79821008177546191215e+09,1.79821008182606101042e+09,1.79821008182606101042e+09,'answered',1,'@helper over to you.',1,0,1.14205800127820111811e-03,NULL,NULL,1);
INSERT INTO "turns" VALUES(4,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b',1,0,1798210081.84127,1798210081.91606,1798210081.91606,'answered',1,'Hello.',1,0,1.62558400006673764437e-03,NULL,NULL,1);
INSERT INTO "turns" VALUES(5,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f/64449687-43ad-4cbe-9bfb-afc04092a4ec','7baa29d6e9db944cdcbfc31e730ef153d1d229fb96ac385965945f7b964d3c6f',0,0,1.79821008187111520764e+09,1.79821008195673441888e+09,1.79821008195673441888e+09,'empty',1,'',3,0,4.23795700044138357043e-03,NULL,NULL,1);
INSERT INTO "turns" VALUES(6,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b/64449687-43ad-4cbe-9bfb-afc04092a4ec','82febcd0967e85f448a60f822f42365597428752398dccceb2a4079b70a9795b',1,0,1.79821008193130397797e+09,1.79821008194377803804e+09,1.79821008194377803804e+09,'answered',1,'Hello.',1,0,5.4045309989305678755e-03,NULL,NULL,1);
INSERT INTO "turns" VALUES(7,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8/64449687-43ad-4cbe-9bfb-afc04092a4ec','ae8db321cc0bc2249b5d4a9ad46c71e51071e01143f1313615e2583df97770f8',0,0,1.79821008201536512377e+09,1.79821008252611756325e+09,1.79821008252611756325e+09,'answered',1,'Drafted.',1,1,4.40568825000809738412e-01,NULL,NULL,1);
INSERT INTO "turns" VALUES(8,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6b2c37fbfa2386b7bb0c2301990bdad86e2d374627b96ba3583779ff777b8b79/commands','6b2c37fbfa2386b7bb0c2301990bdad86e2d374627b96ba3583779ff777b8b79/commands',0,0,1.79821008727809715272e+09,1.79821008729060983653e+09,1.79821008729060983653e+09,'answered',0,'',1,0,1.97702300101809669286e-03,NULL,NULL,1);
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
COMMIT;
