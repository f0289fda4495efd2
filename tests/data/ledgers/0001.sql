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
INSERT INTO "agents" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','scout',1798196799,NULL,1.79819679910558295242e+09,1.79819680861055231088e+09,1.79819679922619986541e+09,NULL,'puppet 1');
INSERT INTO "agents" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','helper',1798196799,NULL,1.79819679912887072561e+09,1.79819680861069464681e+09,1.79819679923074483875e+09,NULL,'puppet 1');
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
INSERT INTO "approvals" VALUES('7a964e4d0829','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a','jira','{"project":"OPS","description":"It broke.","type":"Task","summary":"A fault"}','A fault',NULL,2,'used',1.79819680030409169198e+09,1.79845600030409169195e+09,'{"id":"9a37c87a1776e221a0faf6611092f51f000abc72e6bc06e626ca4116bb8656ef","pubkey":"50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698","created_at":1798196801,"kind":7,"tags":[["e","9d1717731a0c03553d23af2ac1e80e957b4938983fd6862b03a3865c28d16686"]],"content":"✅","sig":"eb7b8e224c1ce0057bcb9a0580dfa08a20272a518231a51eed9b4934735e4e74e1e8d1fcc47296ebde93d4ca5b82c54ee9910f033794023f6421889bef82fbf8"}',1.79819680193760538097e+09,1.79819680193760538097e+09);
INSERT INTO "approvals" VALUES('a2445efee982','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc/a1fef246-23c2-46ef-9705-e36998ae8303','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc','jira','{"project":"OPS","description":"It broke.","type":"Task","summary":"A fault"}','A fault',NULL,8,'open',1.79819680160414242745e+09,1.79845600160414242742e+09,NULL,NULL,1.79819680227162742615e+09);
CREATE TABLE channels (
	agent TEXT NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	direct BOOLEAN NOT NULL, 
	members TEXT, 
	read_from BIGINT NOT NULL, 
	PRIMARY KEY (agent, id)
);
INSERT INTO "channels" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a1fef246-23c2-46ef-9705-e36998ae8303','general',0,NULL,1798196799);
INSERT INTO "channels" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','a1fef246-23c2-46ef-9705-e36998ae8303','general',0,NULL,1798196799);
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
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','time','',1.00821948000066186068e+00);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','requests','answered',5.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','replies','1',3.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','reply_time','',6.27237677574157714843e+00);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','replies','5',3.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','turns','answered',2.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','retries','',0.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','tool_calls','',0.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','time','',6.01798000025155488401e-03);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','requests','answered',1.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','turns','empty',1.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','requests','empty',1.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','replies','1',1.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','reply_time','',0.89345383644104);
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
INSERT INTO "drafts" VALUES('7a964e4d0829','7a964e4d0829','filed',0.0,0,1.79819680198104596144e+09,'50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698','OPS-1',NULL,0,1);
INSERT INTO "drafts" VALUES('a2445efee982','a2445efee982','waiting',0.0,0,NULL,NULL,NULL,NULL,0,0);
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
INSERT INTO "episodes" VALUES(1,'230dc2b2ec83','id/1','down','monitor 1','timeout','',1798174800.0,NULL,1.79819680205893707271e+09,0,'down',0,'nothing');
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
INSERT INTO "handoffs" VALUES('cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798196800,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4","","reply"],["p","50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698"],["p","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","answer","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4"],["beekeep","chain","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4","1"]],"content":"@helper over to you.","sig":"b6eb19da49e39e1aa0a9887f99dac0abeae3d1df1b0d1340d00bc21f34e3dc63e2ea9bccb6498b3c11f6461e82f94406c653e2795f084d396c8b69d8370eb7e5"}','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4','closed',1.7981968006149122715e+09,1.79820760061491227146e+09);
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
INSERT INTO "incidents" VALUES('230dc2b2ec83','general',1,1.79819680205893707271e+09,1.79819680205893707271e+09,11,1.79819680458674883843e+09,1,0);
CREATE TABLE jira_calls (
	id TEXT NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	question TEXT NOT NULL, 
	answer TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "jira_calls" VALUES('ce6c7c0dcf5281e3',1.79819679988548517231e+09,'{"check":{"project":"OPS","description":"It broke.","issue":null,"type":"Task","summary":"A fault","priority":null,"labels":[],"components":[],"assignee":null,"parent":null,"fields":{}},"read":null,"search":"","limit":10}','{"status":"ok","lines":[]}');
INSERT INTO "jira_calls" VALUES('82cac8a84487e227',1.79819680139714527123e+09,'{"check":{"project":"OPS","description":"It broke.","issue":null,"type":"Task","summary":"A fault","priority":null,"labels":[],"components":[],"assignee":null,"parent":null,"fields":{}},"read":null,"search":"","limit":10}','{"status":"ok","lines":[]}');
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
INSERT INTO "outbox" VALUES(1,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"d0f12d36b7e557e39eb3b92346482cfa592ba7c8186f81aaf3430d3d96ccdfe8","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798196799,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a","","reply"],["p","50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698"],["beekeep","answer","03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a"]],"content":"Noted.","sig":"a32983e8feec53013295ae1564f658d39dcf7f7d55f41349690bd3f752c953d6beeb874912e9222e704f1c7e39f9923eb4fa6bc63f9ac039e11596703d6ad0fc"}','answer',NULL,'delivered',1.79819679953877043726e+09,1.79819679958280014995e+09);
INSERT INTO "outbox" VALUES(2,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"9d1717731a0c03553d23af2ac1e80e957b4938983fd6862b03a3865c28d16686","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798196800,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a","","reply"],["p","50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698"],["beekeep","notice","approval"],["beekeep","draft","7a964e4d0829"],["beekeep","approval","7a964e4d0829","d84834c199003360cc2ba452f5931d3aa2c9e8f2ead415a3edef8b9d8dc37814"]],"content":"📝 Draft `7a964e4d0829` of a Jira issue:\n\n```text\nProject: OPS\nType: Task\nSummary: A fault\n```\n```text\nIt broke.\n```\n\nAn approver reacts ✅ to file this, or ❌ to reject it. It expires in 3d. The issue will also say who approved it and where it came from, and carry the mark `beekeep-7a964e4d0829`.","sig":"57336bd6d45ba7efec86be280968dcfb29c17d66db35570c3fccdb424ce7c44b5fd7b59796a71ad66daa9fe78b9f4911fcfdf29f448b69bf0106fa46ed2c2918"}','notice',NULL,'delivered',1.79819680030409169198e+09,1.79819680033156609538e+09);
INSERT INTO "outbox" VALUES(3,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"5fe2eacb531043f1a22d04bec86187d0322466891c9b5f05572aa1e05ba1b35d","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798196801,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a","","reply"],["p","50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698"],["beekeep","answer","6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a"]],"content":"Drafted.","sig":"325e9b113899b4bb17e75cd9eeb959c0eda06ad6ab107868aee34141c9e3a60586219231c29dab84d861308c2341cd4c821f90b2fc0e72c3537caccdd2296829"}','answer',NULL,'delivered',1.79819680035904169083e+09,1.79819680038880228998e+09);
INSERT INTO "outbox" VALUES(4,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798196800,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4","","reply"],["p","50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698"],["p","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","answer","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4"],["beekeep","chain","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4","1"]],"content":"@helper over to you.","sig":"b6eb19da49e39e1aa0a9887f99dac0abeae3d1df1b0d1340d00bc21f34e3dc63e2ea9bccb6498b3c11f6461e82f94406c653e2795f084d396c8b69d8370eb7e5"}','answer',NULL,'delivered',1.79819680057788801189e+09,1.7981968006150541306e+09);
INSERT INTO "outbox" VALUES(5,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"3e356cb7ee79de5306a53683ca7052c4ba54404d1e884cf783d19787d4b31d60","pubkey":"4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d","created_at":1798196800,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4","","reply"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"],["beekeep","answer","cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205"],["beekeep","return","cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","chain","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4","2"]],"content":"Hello.","sig":"6e6298b8951d98dc4377a91f79990601878a69b3aeca93ac40f4f5f41905e3d7f2a61af71b7fb6538aae30bf4737b2746176c6b57b9369c8a8e6aafda54914f6"}','answer',NULL,'delivered',1.79819680084750986095e+09,1.79819680089345383645e+09);
INSERT INTO "outbox" VALUES(6,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"1686e74506db47f1ca1be7b4006e310383bc9d3a177c1f3281e4bd26d46915ca","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798196800,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d","","reply"],["p","50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698"],["beekeep","notice","failed","c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d"]],"content":"⚠️ scout gave no answer: its model returned nothing, even when asked again. Mention scout to try again. `beekeep why c72499b85bd7` has the details.","sig":"542a62793d2693f8d34f90fb2c5caef595b06d0f61c4e979745426870342ac70e8cf09c8b4bf098cea906a374322f29fa926b9811a1d16912faa15e5be560ed5"}','notice',NULL,'delivered',1.79819680085987019537e+09,1.79819680091219067578e+09);
INSERT INTO "outbox" VALUES(7,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"8e21fe05bc5f5196f6a0f94444bfa2cdfa1fd7efe6707b8bb579c08d737f884f","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798196801,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4","","reply"],["p","50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698"],["beekeep","answer","3e356cb7ee79de5306a53683ca7052c4ba54404d1e884cf783d19787d4b31d60"]],"content":"Hello.","sig":"1b3c2bf7532443766e7dc56d97c01d70dc26694f2ea713d7d71d783254a6ca917a368dedf3fef42dcf7a01ebf3166025172e40f75097d972725a1159544691ee"}','answer',NULL,'delivered',1.79819680104295253749e+09,1.79819680111503887179e+09);
INSERT INTO "outbox" VALUES(8,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"54c871206862a0ac6abdf7a03b8dae9794ecc45914abd14e6a9279591c160bd6","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798196801,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc","","reply"],["p","50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698"],["beekeep","notice","approval"],["beekeep","draft","a2445efee982"],["beekeep","approval","a2445efee982","d84834c199003360cc2ba452f5931d3aa2c9e8f2ead415a3edef8b9d8dc37814"]],"content":"📝 Draft `a2445efee982` of a Jira issue:\n\n```text\nProject: OPS\nType: Task\nSummary: A fault\n```\n```text\nIt broke.\n```\n\nAn approver reacts ✅ to file this, or ❌ to reject it. It expires in 3d. The issue will also say who approved it and where it came from, and carry the mark `beekeep-a2445efee982`.","sig":"a22802801bffb0cdd2b60dcfb7dc99cb60da41e328c386cab29c34bbc7fb3cab47c74ed9aa70c839d629649639279f245ba45fa6caa2d696c627c996be6ba693"}','notice',NULL,'delivered',1.79819680160414242745e+09,1.79819680162252068522e+09);
INSERT INTO "outbox" VALUES(9,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"406cf5ed555a601aeaf2e1ad2b8c7cfd7d078a6ae777e7db678834c17a7584c4","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798196802,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc","","reply"],["p","50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698"],["beekeep","answer","d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc"]],"content":"Drafted.","sig":"6d1963d9b7de220f360ca65c7be1974f1670a0c8bc8198c45f0080cb55a25ecb80775b70716b7dd5223137163cbf3df86d4c83ac6bc3e1d3481da8654331d90e"}','answer',NULL,'delivered',1.79819680163335537913e+09,1.79819680165849065779e+09);
INSERT INTO "outbox" VALUES(10,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"0778e833b0c6b3edda9b79f920d849792d9eaeff65d7c6d346d0d09828fc33f3","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798196802,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a","","reply"],["beekeep","notice","filed"],["beekeep","draft","7a964e4d0829"]],"content":"🎫 Filed [OPS-1](http://127.0.0.1:46209/browse/OPS-1) from draft `7a964e4d0829`, which me approved.","sig":"534fc49e3b4e3108a217f37d8011895eef065a8e56c8093ea26d483467718c79681afd80a6fe1bed4722e4003caecae97319c33747285446e2fce3f84dda4480"}','notice',NULL,'delivered',1.79819680229822516448e+09,1.79819680231473016732e+09);
INSERT INTO "outbox" VALUES(11,'b40c3f1655991b4d7c155c868c28e00c38697a7b8f77eebe81cbc53ef2077b6e','alarm-230dc2b2ec83/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"2342c4edee0028666bbc01a416ec51af7d7a7abb739962e97770e69956e86238","pubkey":"b40c3f1655991b4d7c155c868c28e00c38697a7b8f77eebe81cbc53ef2077b6e","created_at":1798196804,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["p","50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698"],["beekeep","alarm","230dc2b2ec83"]],"content":"🔴 `monitor 1` is down since 05:00:00 UTC on 25 Dec: `timeout`\n\n@me","sig":"1b0faa2412e0f43339a6f02273c72898f8bfed92d91c0d5256188b89589b6eb507c7fdc73900b3d1cad5a46331b26f7727a907017b6b83d125c2db698f46974a"}','notice',NULL,'delivered',1.79819680458674883843e+09,1.79819680460467863081e+09);
INSERT INTO "outbox" VALUES(12,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a4a43a20b299b40d447a2920bca94747b6e97528de0af974e284cebb67c0bfe8/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"f49c5165b93fd1605edae7658e64821742845f17c6e03f55d7aff28457899e88","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798196808,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","a4a43a20b299b40d447a2920bca94747b6e97528de0af974e284cebb67c0bfe8","","reply"],["p","50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698"],["beekeep","notice","paused"]],"content":"⏸️ root has paused scout. Requests are kept until an owner says `!resume`.","sig":"ee8575f7cd43da1e4c9aa061b8f9361cbc253b94e8b53fc615359e251611e119dcf4fca275c3d63c8a2616a8dd14ec9d1265648e39ab935da76ac0702b920c42"}','notice','paused/@de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0/1798196807.959449','delivered',1.79819680825820589062e+09,1.79819680827604269982e+09);
CREATE TABLE partners (
	thread TEXT NOT NULL, 
	person TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	PRIMARY KEY (thread, person)
);
INSERT INTO "partners" VALUES('03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819679958263015746e+09);
INSERT INTO "partners" VALUES('6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680038859725e+09);
INSERT INTO "partners" VALUES('6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680111486053467e+09);
INSERT INTO "partners" VALUES('c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680071438837056e+09);
INSERT INTO "partners" VALUES('d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680165837502477e+09);
INSERT INTO "partners" VALUES('a4a43a20b299b40d447a2920bca94747b6e97528de0af974e284cebb67c0bfe8/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680825134658812e+09);
CREATE TABLE pauses (
	account TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	advice TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	until DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	PRIMARY KEY (account)
);
INSERT INTO "pauses" VALUES('@de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','paused','root',1.79819680795944905277e+09,1000000000000.0,0);
INSERT INTO "pauses" VALUES('@4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','paused','root',1.79819680795944905277e+09,1000000000000.0,0);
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
INSERT INTO "requests" VALUES(1,'03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a","pubkey":"50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698","created_at":1798196799,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"remember","sig":"fcc86d5441416557de34cb899a57b877f27bb591c141c353636f74052862eacc9541f3737262456e40be89c2893b870d55c210351d078b40b15694465c75c7c8"}',1798196799,1798196799.294,'done','mentioned',0,0,0,0,1,'answered',1,1.79819679958280014995e+09);
INSERT INTO "requests" VALUES(2,'6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a","pubkey":"50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698","created_at":1798196799,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"ticket","sig":"ed5a010eca0c73e80125b47b6f9d559ef2a55ab606142cb666408fa814eaf7f780263e9762138205271c66d1bba9c933a4c0fca14b5db542c074d4ceb3c47400"}',1798196799,1.79819679964431738852e+09,'done','mentioned',0,0,0,0,2,'answered',3,1.79819680038880228998e+09);
INSERT INTO "requests" VALUES(3,'6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4","pubkey":"50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698","created_at":1798196800,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"delegate","sig":"56f10c941157c854c276d2c696ac98aa1c6f156485c157e49c0beb215766195efff9fcdbab3f6569ace4f62a4377489e47a0bcee39c0c5b5409766b9a1086076"}',1798196800,1.79819680043520402912e+09,'done','mentioned',0,0,0,0,3,'answered',4,1.7981968006150541306e+09);
INSERT INTO "requests" VALUES(4,'cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798196800,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4","","reply"],["p","50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698"],["p","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","answer","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4"],["beekeep","chain","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4","1"]],"content":"@helper over to you.","sig":"b6eb19da49e39e1aa0a9887f99dac0abeae3d1df1b0d1340d00bc21f34e3dc63e2ea9bccb6498b3c11f6461e82f94406c653e2795f084d396c8b69d8370eb7e5"}',1798196800,1.7981968006149122715e+09,'done','mentioned',0,0,0,0,4,'answered',5,1.79819680089345383645e+09);
INSERT INTO "requests" VALUES(5,'c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d","pubkey":"50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698","created_at":1798196800,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"nothing","sig":"ce39274b9feccb806966e0cf9e47ea4b70b9236bec3bb9dec2b5ff77ab857f21a638155566a0b4106caab7afe3f69f7c812b39c752ff9b2bc877e6607bf4170a"}',1798196800,1.79819680071449303627e+09,'done','mentioned',0,0,0,0,5,'empty',6,1.79819680091219067578e+09);
INSERT INTO "requests" VALUES(6,'3e356cb7ee79de5306a53683ca7052c4ba54404d1e884cf783d19787d4b31d60','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"3e356cb7ee79de5306a53683ca7052c4ba54404d1e884cf783d19787d4b31d60","pubkey":"4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d","created_at":1798196800,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["e","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4","","reply"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"],["beekeep","answer","cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205"],["beekeep","return","cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","chain","6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4","2"]],"content":"Hello.","sig":"6e6298b8951d98dc4377a91f79990601878a69b3aeca93ac40f4f5f41905e3d7f2a61af71b7fb6538aae30bf4737b2746176c6b57b9369c8a8e6aafda54914f6"}',1798196800,1.79819680089360761643e+09,'done','returned',0,0,0,0,6,'answered',7,1.79819680111503887179e+09);
INSERT INTO "requests" VALUES(7,'d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc","pubkey":"50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698","created_at":1798196800,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"ticket","sig":"78205a28a64cf41dc43f9b90960f1117bb34aab38676b5993d4721d853a7124f23d9cb84907b42e7eaed5a1f16a4ed631d6977940951bba42240423c003e96ed"}',1798196800,1.79819680095556688305e+09,'done','mentioned',0,0,0,0,7,'answered',9,1.79819680165849065779e+09);
INSERT INTO "requests" VALUES(8,'a4a43a20b299b40d447a2920bca94747b6e97528de0af974e284cebb67c0bfe8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a4a43a20b299b40d447a2920bca94747b6e97528de0af974e284cebb67c0bfe8/a1fef246-23c2-46ef-9705-e36998ae8303','{"id":"a4a43a20b299b40d447a2920bca94747b6e97528de0af974e284cebb67c0bfe8","pubkey":"50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698","created_at":1798196808,"kind":9,"tags":[["h","a1fef246-23c2-46ef-9705-e36998ae8303"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"This one waits.","sig":"25647bfb74670952fbd40ded83fff1c21e3b4b7f060861ee05c4c774adbc3e60439fa3d7d7bb074afb671c2914e9cb990092b32af2b742018e00cb9de7e116e9"}',1798196808,1.79819680825145554545e+09,'queued','mentioned',1,0,0,0,NULL,NULL,NULL,NULL);
CREATE TABLE results (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	body TEXT NOT NULL, 
	stored_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "results" VALUES('task-66250a62da28','task','{"id":"66250a62da28","agent":"helper","goal":"Count the bees.","started_at":1798196806.029183,"state":"succeeded","result":"Hello.","spend":{"turns":1,"tool_calls":0,"time":0.0032998200003930833,"tokens":null,"cost":null,"partial":true}}',1.79819680620494794847e+09);
CREATE TABLE schedules (
	name TEXT NOT NULL, 
	checked_at DOUBLE NOT NULL, 
	post INTEGER, 
	PRIMARY KEY (name)
);
INSERT INTO "schedules" VALUES('report',1.79819679896747636792e+09,NULL);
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
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a/a1fef246-23c2-46ef-9705-e36998ae8303','session-421-1','f5c7bca081e996a4','5045727342524e0f','5b6ceb6acd29',0.0,1.79819679953877043726e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','session-469-1','f5c7bca081e996a4','89b2dd9f9e2bf229','28f96a950662',0.0,1.79819680035904169083e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','session-536-1','f5c7bca081e996a4','89b2dd9f9e2bf229','752033a112bb d4d5a3da7cf9',0.0,1.79819680104295253749e+09);
INSERT INTO "sessions" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','session-543-1','483990ce2361d4bc','54fa91e44ce0beed','752033a112bb 3d13b4bdc210',0.0,1.79819680084750986095e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d/a1fef246-23c2-46ef-9705-e36998ae8303','session-547-1','f5c7bca081e996a4','89b2dd9f9e2bf229','71167d4c63df',0.0,1.79819680085987019537e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc/a1fef246-23c2-46ef-9705-e36998ae8303','session-556-1','f5c7bca081e996a4','89b2dd9f9e2bf229','647bc404936e',0.0,1.79819680163335537913e+09);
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
INSERT INTO "sightings" VALUES('03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698',1,1798196799,1.79819679929336071009e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698',1,1798196799,1798196799.294,'mentioned','');
INSERT INTO "sightings" VALUES('d0f12d36b7e557e39eb3b92346482cfa592ba7c8186f81aaf3430d3d96ccdfe8','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196799,1.79819679958263015746e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('d0f12d36b7e557e39eb3b92346482cfa592ba7c8186f81aaf3430d3d96ccdfe8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196799,1798196799.58277,'own_message','');
INSERT INTO "sightings" VALUES('6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698',1,1798196799,1.79819679964420127871e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698',1,1798196799,1.79819679964431738852e+09,'mentioned','');
INSERT INTO "sightings" VALUES('9d1717731a0c03553d23af2ac1e80e957b4938983fd6862b03a3865c28d16686','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196800,1.79819680033143377301e+09,'notice','');
INSERT INTO "sightings" VALUES('9d1717731a0c03553d23af2ac1e80e957b4938983fd6862b03a3865c28d16686','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196800,1.79819680033153295522e+09,'notice','');
INSERT INTO "sightings" VALUES('5fe2eacb531043f1a22d04bec86187d0322466891c9b5f05572aa1e05ba1b35d','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196801,1.79819680038859725e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('5fe2eacb531043f1a22d04bec86187d0322466891c9b5f05572aa1e05ba1b35d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196801,1.79819680038875126838e+09,'own_message','');
INSERT INTO "sightings" VALUES('6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698',1,1798196800,1.79819680043507480618e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698',1,1798196800,1.79819680043520402912e+09,'mentioned','');
INSERT INTO "sightings" VALUES('cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196800,1.7981968006149122715e+09,'mentioned','');
INSERT INTO "sightings" VALUES('cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196800,1798196800.61502,'own_message','');
INSERT INTO "sightings" VALUES('c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698',1,1798196800,1.79819680071438837056e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698',1,1798196800,1.79819680071449303627e+09,'mentioned','');
INSERT INTO "sightings" VALUES('3e356cb7ee79de5306a53683ca7052c4ba54404d1e884cf783d19787d4b31d60','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',0,1798196800,1.7981968008933577538e+09,'own_message','');
INSERT INTO "sightings" VALUES('3e356cb7ee79de5306a53683ca7052c4ba54404d1e884cf783d19787d4b31d60','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',0,1798196800,1.79819680089360761643e+09,'returned','');
INSERT INTO "sightings" VALUES('1686e74506db47f1ca1be7b4006e310383bc9d3a177c1f3281e4bd26d46915ca','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196800,1.79819680092577338214e+09,'notice','');
INSERT INTO "sightings" VALUES('1686e74506db47f1ca1be7b4006e310383bc9d3a177c1f3281e4bd26d46915ca','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196800,1.79819680092695307728e+09,'notice','');
INSERT INTO "sightings" VALUES('d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698',1,1798196800,1.79819680095495176312e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698',1,1798196800,1.79819680095556688305e+09,'mentioned','');
INSERT INTO "sightings" VALUES('8e21fe05bc5f5196f6a0f94444bfa2cdfa1fd7efe6707b8bb579c08d737f884f','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196801,1.79819680111486053467e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('8e21fe05bc5f5196f6a0f94444bfa2cdfa1fd7efe6707b8bb579c08d737f884f','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196801,1.79819680111499500272e+09,'own_message','');
INSERT INTO "sightings" VALUES('54c871206862a0ac6abdf7a03b8dae9794ecc45914abd14e6a9279591c160bd6','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196801,1.79819680162240910529e+09,'notice','');
INSERT INTO "sightings" VALUES('54c871206862a0ac6abdf7a03b8dae9794ecc45914abd14e6a9279591c160bd6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196801,1.79819680162249469755e+09,'notice','');
INSERT INTO "sightings" VALUES('406cf5ed555a601aeaf2e1ad2b8c7cfd7d078a6ae777e7db678834c17a7584c4','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196802,1.79819680165837502477e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('406cf5ed555a601aeaf2e1ad2b8c7cfd7d078a6ae777e7db678834c17a7584c4','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196802,1.79819680165846323971e+09,'own_message','');
INSERT INTO "sightings" VALUES('0778e833b0c6b3edda9b79f920d849792d9eaeff65d7c6d346d0d09828fc33f3','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196802,1.79819680231459975245e+09,'notice','');
INSERT INTO "sightings" VALUES('0778e833b0c6b3edda9b79f920d849792d9eaeff65d7c6d346d0d09828fc33f3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196802,1.79819680231470561027e+09,'notice','');
INSERT INTO "sightings" VALUES('2342c4edee0028666bbc01a416ec51af7d7a7abb739962e97770e69956e86238','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','2342c4edee0028666bbc01a416ec51af7d7a7abb739962e97770e69956e86238/a1fef246-23c2-46ef-9705-e36998ae8303','b40c3f1655991b4d7c155c868c28e00c38697a7b8f77eebe81cbc53ef2077b6e',0,1798196804,1.79819680460457158093e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('2342c4edee0028666bbc01a416ec51af7d7a7abb739962e97770e69956e86238','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','2342c4edee0028666bbc01a416ec51af7d7a7abb739962e97770e69956e86238/a1fef246-23c2-46ef-9705-e36998ae8303','b40c3f1655991b4d7c155c868c28e00c38697a7b8f77eebe81cbc53ef2077b6e',0,1798196804,1.79819680460465765002e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('a4a43a20b299b40d447a2920bca94747b6e97528de0af974e284cebb67c0bfe8','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','a4a43a20b299b40d447a2920bca94747b6e97528de0af974e284cebb67c0bfe8/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698',1,1798196808,1.79819680825134658812e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('a4a43a20b299b40d447a2920bca94747b6e97528de0af974e284cebb67c0bfe8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a4a43a20b299b40d447a2920bca94747b6e97528de0af974e284cebb67c0bfe8/a1fef246-23c2-46ef-9705-e36998ae8303','50ae7d7c828365d3fa5e9827099bb039aba961490e3052a112ed43a63ad4c698',1,1798196808,1.79819680825145554545e+09,'mentioned','');
INSERT INTO "sightings" VALUES('f49c5165b93fd1605edae7658e64821742845f17c6e03f55d7aff28457899e88','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','a4a43a20b299b40d447a2920bca94747b6e97528de0af974e284cebb67c0bfe8/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196808,1.79819680827185153959e+09,'notice','');
INSERT INTO "sightings" VALUES('f49c5165b93fd1605edae7658e64821742845f17c6e03f55d7aff28457899e88','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a4a43a20b299b40d447a2920bca94747b6e97528de0af974e284cebb67c0bfe8/a1fef246-23c2-46ef-9705-e36998ae8303','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798196808,1.79819680827193713185e+09,'notice','');
CREATE TABLE steps (
	seq INTEGER NOT NULL, 
	event_id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	step TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	PRIMARY KEY (seq)
);
INSERT INTO "steps" VALUES(1,'03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819679931990575793e+09,'started','turn 1');
INSERT INTO "steps" VALUES(2,'03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819679953877043726e+09,'answered','(spent: 1 turn, 1 tool call, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(3,'03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819679958280014995e+09,'delivered','answer d0f12d36b7e557e39eb3b92346482cfa592ba7c8186f81aaf3430d3d96ccdfe8');
INSERT INTO "steps" VALUES(4,'6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819679967020225525e+09,'started','turn 2');
INSERT INTO "steps" VALUES(5,'6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680035904169083e+09,'answered','(spent: 1 turn, 1 tool call, 0.6s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(6,'6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680038880228998e+09,'delivered','answer 5fe2eacb531043f1a22d04bec86187d0322466891c9b5f05572aa1e05ba1b35d');
INSERT INTO "steps" VALUES(7,'6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680045334839824e+09,'started','turn 3');
INSERT INTO "steps" VALUES(8,'6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680057788801189e+09,'answered','(spent: 1 turn, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(9,'6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.7981968006150541306e+09,'delivered','answer cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205');
INSERT INTO "steps" VALUES(10,'cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1.79819680064202475546e+09,'started','turn 4');
INSERT INTO "steps" VALUES(11,'c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680074657678599e+09,'started','turn 5');
INSERT INTO "steps" VALUES(12,'cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1.79819680084750986095e+09,'answered','(spent: 1 turn, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(13,'c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680085987019537e+09,'empty','(spent: 3 turns, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(14,'cf88b80cb59e828bdc834910a92cddf25b5e51c114a32b6e0b17be2319f90205','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1.79819680089345383645e+09,'delivered','answer 3e356cb7ee79de5306a53683ca7052c4ba54404d1e884cf783d19787d4b31d60');
INSERT INTO "steps" VALUES(15,'c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680091219067578e+09,'delivered','notice 1686e74506db47f1ca1be7b4006e310383bc9d3a177c1f3281e4bd26d46915ca');
INSERT INTO "steps" VALUES(16,'3e356cb7ee79de5306a53683ca7052c4ba54404d1e884cf783d19787d4b31d60','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680095151805884e+09,'started','turn 6');
INSERT INTO "steps" VALUES(17,'d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680101303887363e+09,'started','turn 7');
INSERT INTO "steps" VALUES(18,'3e356cb7ee79de5306a53683ca7052c4ba54404d1e884cf783d19787d4b31d60','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680104295253749e+09,'answered','(spent: 1 turn, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(19,'3e356cb7ee79de5306a53683ca7052c4ba54404d1e884cf783d19787d4b31d60','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680111503887179e+09,'delivered','answer 8e21fe05bc5f5196f6a0f94444bfa2cdfa1fd7efe6707b8bb579c08d737f884f');
INSERT INTO "steps" VALUES(20,'d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680163335537913e+09,'answered','(spent: 1 turn, 1 tool call, 0.3s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(21,'d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680165849065779e+09,'delivered','answer 406cf5ed555a601aeaf2e1ad2b8c7cfd7d078a6ae777e7db678834c17a7584c4');
INSERT INTO "steps" VALUES(22,'a4a43a20b299b40d447a2920bca94747b6e97528de0af974e284cebb67c0bfe8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79819680825820589062e+09,'held','paused');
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
INSERT INTO "turns" VALUES(1,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a/a1fef246-23c2-46ef-9705-e36998ae8303','03b4e3a1a200e5c4a099f301a64fa4f980927e09b0afa90e8132e9669db9640a',0,0,1.79819679931990575793e+09,1.79819679953877043726e+09,1.79819679953877043726e+09,'answered',1,'Noted.',1,1,8.52145070002734428271e-02,NULL,NULL,1);
INSERT INTO "turns" VALUES(2,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a/a1fef246-23c2-46ef-9705-e36998ae8303','6150464a42c96295dec19b301ec8c3a6fc3d6f6ad3c598ed7de7fb87df34946a',0,0,1.79819679967020225525e+09,1.79819680035904169083e+09,1.79819680035904169083e+09,'answered',1,'Drafted.',1,1,0.564129172000321,NULL,NULL,1);
INSERT INTO "turns" VALUES(3,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4',0,0,1.79819680045334839824e+09,1.79819680057788801189e+09,1.79819680057788801189e+09,'answered',1,'@helper over to you.',1,0,5.01605299996299436315e-03,NULL,NULL,1);
INSERT INTO "turns" VALUES(4,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4',1,0,1.79819680064202475546e+09,1.79819680084750986095e+09,1.79819680084750986095e+09,'answered',1,'Hello.',1,0,2.71815999985847156494e-03,NULL,NULL,1);
INSERT INTO "turns" VALUES(5,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d/a1fef246-23c2-46ef-9705-e36998ae8303','c72499b85bd7e06cf4dfb1d5e4a365e74336059775f01554c325cc1056bc938d',0,0,1.79819680074657678599e+09,1.79819680085987019537e+09,1.79819680085987019537e+09,'empty',1,'',3,0,8.98021699958917452022e-03,NULL,NULL,1);
INSERT INTO "turns" VALUES(6,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4/a1fef246-23c2-46ef-9705-e36998ae8303','6a2557a4ade1f66cb429dc121b68ea6b54b3b10b72d32b7ebabb8ae72efe59b4',1,0,1.79819680095151805884e+09,1.79819680104295253749e+09,1.79819680104295253749e+09,'answered',1,'Hello.',1,0,1.34854830002950620837e-02,NULL,NULL,1);
INSERT INTO "turns" VALUES(7,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc/a1fef246-23c2-46ef-9705-e36998ae8303','d1f26f90cdfde83e5de1c6dbcea218c2f174f661a0ed0e889f4e5a0844c910fc',0,0,1.79819680101303887363e+09,1.79819680163335537913e+09,1.79819680163335537913e+09,'answered',1,'Drafted.',1,1,3.3139404800022020936e-01,NULL,NULL,1);
INSERT INTO "turns" VALUES(8,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','02d6bd96b549ea5efc9e7f1c3935aa305698c743515de9d0259757df69536d7c/commands','02d6bd96b549ea5efc9e7f1c3935aa305698c743515de9d0259757df69536d7c/commands',0,0,1.79819680608772873879e+09,1.79819680610319948196e+09,1.79819680610319948196e+09,'answered',0,'',1,0,3.29982000039308331906e-03,NULL,NULL,1);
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
CREATE INDEX turns_by_day ON turns (agent, started_at);
CREATE INDEX turns_by_end ON turns (ended_at);
CREATE INDEX turns_by_origin ON turns (origin);
CREATE INDEX turns_by_thread ON turns (thread);
COMMIT;
