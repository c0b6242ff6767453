"""The names that people and databases give to a sheet's columns, in the languages of the databases' sites.

Where several columns fit, the earliest name wins, and the others stand in for its empty cells.
"""

COLUMN_NAMES = {
    "title": "title, article title, paper title, document title, primary title, title primary, item title, "
    "study title, titles, title of paper, title of the paper, paper name, display_name, paper, article, ti, titel, "
    "titre, titulo, titolo, judul, название, заголовок, название документа, 标题, 標題, 文献标题, 题名, 篇名, "
    "title-题名, タイトル, 論文タイトル, 論文名, 題名, 제목, 논문명",
    "other_title": "original title, original foreign title, translated title",
    "authors": "author full names, authorships.author.display_name, authorships.raw_author_name, authors, author, "
    "authors primary, author names, author name, author list, first authors, first author, creators, creator, "
    "contributors, au, autor, autoren, autores, autore, autori, auteur, auteurs, penulis, авторы, автор, 作者, "
    "author-作者, 著者, 著者名, 저자, 저자명",
    "year": "year, publication year, pub year, year published, year of publication, published year, py, yr, jahr, "
    "erscheinungsjahr, jahr der veroffentlichung, veroffentlichungsjahr, publikationsjahr, annee, "
    "annee de publication, ano, ano de publicacao, ano de publicacion, ano da publicacao, anno, anno di pubblicazione, "
    "tahun, tahun publikasi, год, год публикации, 年份, 出版年, 出版年份, 发表年份, 发表年, "
    "year-年, 発行年, 年, 연도, 발행년",
    "first_date": "online date, publication date (online), date online, first posted, early access date, submitted",
    "date": "publication date, date published, date, published, pub date, published date, date of publication, "
    "cover date, issued, datum, veroffentlichungsdatum, date de publication, fecha, fecha de publicacion, "
    "data de publicacao, дата публикации, 发表时间, 出版日期, pubtime-发表时间, 出版日付",
    "kind": "document type, item type, publication type, type_crossref, type of reference, reference type, "
    "content type, type, tipo de publicacao, tipo de publicacion, type de publication, tipo de documento",
    "venue": "source title, source title/anthology title, publication title, primary_location.source.display_name, "
    "primary_location_display_name, journal, journal name, journal title, journal/book, periodical full, pubtitle, "
    "venue, container title, secondary title, title secondary, booktitle, conference, publication, zeitschrift, "
    "quellentitel, revue, titre de la source, revista, titulo da fonte, titulo de la fuente, название источника, "
    "来源出版物名称, 来源标题, 期刊, source-文献来源, 出版物名, 雑誌名",
    "source": "source",
    "volume": "volume, biblio.volume, journal volume, vol, volumen, band, том, 卷, volume-卷, 巻",
    "issue": "issue, issue number, biblio.issue, journal issue, period-期",
    "pages": "pages, page start, start page, first page, biblio.first_page, pagination, pagina inicial, "
    "pagina de inicio, 起始页码, 開始ページ",
    "last_page": "page end, end page, last page, biblio.last_page, other pages, pagina final",
    "article_number": "art. no., article number",
    "doi": "doi, ids.doi, doi number, doi link, doi url, item doi, paper doi, article doi, di, "
    "digital object identifier, doi-doi",
    "arxiv": "arxiv, arxiv id, arxiv number, arxiv link, arxiv url, eprint",
    "openalex": "ids.openalex, openalex, openalex id",
    "pmid": "pmid, pubmed id, ids.pmid, medline pmid",
    "eid": "eid",
    "id": "id, identifier, paper id",
    "url": "url, link, external url, primary_location.landing_page_url, paper url, paper link, full text link, "
    "article url, url-网址",
    "extra": "extra",
    "abstract": "abstract, abstract note, notes abstract, abstracts, ab, summary, zusammenfassung, resume, resumen, "
    "resumo, abstrak, аннотация, 摘要, summary-摘要, 抄録, 要旨, 초록",
    "keywords": "author keywords, authors keywords, keywords, keyword, key words, manual tags, tags, mots cles, "
    "palabras clave, palabras clave de autor, palavras-chave, schlagworter, ключевые слова, 关键词, 作者关键字, "
    "keyword-关键词, キーワード, 著者キーワード",
    "index_terms": "index keywords, indexed keywords, index terms, keywords plus, mesh terms, mesh, ieee terms, "
    "emtree medical index terms (major focus), automatic tags, keywords.display_name",
    "categories": "categories, category, theme, themes, topic, topics, cluster, clusters, group, groups, class, "
    "classification, subfield, research area, kategorie, kategorien, categorie, categoria, categorias, 类别, 分类, "
    "カテゴリ, 分類",
    "notes": "notes, note, comments, comment, remarks, personal notes, notizen, 备注",
    "references": "references, referenced_works, cited references, reference list, reference dois, references doi, "
    "references dois, cited dois, cites, cited works, refs, bibliography, cr, internal references, "
    "cited papers, outgoing citations, referenzen, referencias, 参考文献",
    "stated": "referenced_works_count, reference count, references count, number of references, cited reference count",
    "reference_status": "reference status",
    "retracted": "is_retracted, retracted",
    "decision": "asreview_label, final_included, label_included, included_label, included_final, included, "
    "included_flag, include, screening decision, decision",
    "reason": "exclusion reason, exclusion reasons, reason for exclusion",
    "litgap_id": "litgap_id",
}
